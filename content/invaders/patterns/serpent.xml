<?xml version="1.0"?>
<!-- A short snake that winds its way toward the ship. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <fire>
      <direction type="aim">-55 + 40 * $rand</direction>
      <bulletRef label="scale"/>
    </fire>
    <repeat>
      <times>4 + 4 * $rank</times>
      <action>
        <wait>4</wait>
        <fire>
          <direction type="sequence">0</direction>
          <bulletRef label="scale"/>
        </fire>
      </action>
    </repeat>
    <wait>60 - 25 * $rank</wait>
  </action>

  <bullet label="scale">
    <speed>3.4</speed>
    <action>
      <repeat>
        <times>2</times>
        <action>
          <actionRef label="bend"><param>70</param></actionRef>
          <actionRef label="bend"><param>-70</param></actionRef>
        </action>
      </repeat>
      <actionRef label="bend"><param>35</param></actionRef>
    </action>
  </bullet>

  <action label="bend">
    <changeDirection><direction type="relative">$1</direction><term>20</term></changeDirection>
    <wait>20</wait>
  </action>
</bulletml>
