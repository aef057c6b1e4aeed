<?xml version="1.0"?>
<!-- A slow shot that bursts into a fan halfway down. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <fire>
      <direction type="aim">-25 + 50 * $rand</direction>
      <speed>4.5</speed>
      <bullet>
        <action>
          <changeSpeed><speed>0.8</speed><term>60</term></changeSpeed>
          <wait>64</wait>
          <fire>
            <direction type="aim">-50</direction>
            <speed>3 + $rank</speed>
            <bullet/>
          </fire>
          <repeat>
            <times>4</times>
            <action>
              <fire>
                <direction type="sequence">25</direction>
                <speed type="sequence">0</speed>
                <bullet/>
              </fire>
            </action>
          </repeat>
          <vanish/>
        </action>
      </bullet>
    </fire>
    <wait>70 - 25 * $rank + 20 * $rand</wait>
  </action>
</bulletml>
