<?xml version="1.0"?>
<!-- A ring of buds that slow to a stop, and then open into petals. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <fire>
      <direction type="absolute">360 * $rand</direction>
      <bulletRef label="bud"/>
    </fire>
    <repeat>
      <times>11</times>
      <action>
        <fire>
          <direction type="sequence">30</direction>
          <bulletRef label="bud"/>
        </fire>
      </action>
    </repeat>
    <wait>80 - 60 * $rank</wait>
  </action>

  <bullet label="bud">
    <speed>4</speed>
    <action>
      <changeSpeed><speed>0</speed><term>36</term></changeSpeed>
      <wait>42</wait>
      <fireRef label="petal"><param>-24</param><param>2.2</param></fireRef>
      <fireRef label="petal"><param>0</param><param>2.8</param></fireRef>
      <fireRef label="petal"><param>24</param><param>2.2</param></fireRef>
      <vanish/>
    </action>
  </bullet>

  <fire label="petal">
    <direction type="relative">$1</direction>
    <speed>$2</speed>
    <bullet/>
  </fire>
</bulletml>
