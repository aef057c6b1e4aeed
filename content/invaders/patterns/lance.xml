<?xml version="1.0"?>
<!-- A line of aimed shots, each faster than the one before. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <wait>20</wait>
    <fire>
      <direction type="aim">0</direction>
      <speed>3</speed>
      <bullet/>
    </fire>
    <repeat>
      <times>4 + 3 * $rank</times>
      <action>
        <wait>2</wait>
        <fire>
          <direction type="sequence">0</direction>
          <speed type="sequence">0.6</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
    <wait>50 - 25 * $rank</wait>
  </action>
</bulletml>
