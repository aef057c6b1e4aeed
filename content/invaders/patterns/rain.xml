<?xml version="1.0"?>
<!-- Drops thrown up and sideways, which then fall. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <fire>
      <direction type="absolute">-80 + 160 * $rand</direction>
      <speed>1 + 1.5 * $rand</speed>
      <bullet>
        <action>
          <changeSpeed><speed>0.5</speed><term>90</term></changeSpeed>
          <accel><vertical>3 + $rank</vertical><term>80</term></accel>
        </action>
      </bullet>
    </fire>
    <wait>14 - 7 * $rank</wait>
  </action>
</bulletml>
