<?xml version="1.0"?>
<!-- Five turning arms, whose bullets curl back against the turn. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <repeat>
      <times>60</times>
      <action>
        <fire>
          <direction type="sequence">72 + 13</direction>
          <bulletRef label="curl"/>
        </fire>
        <repeat>
          <times>4</times>
          <action>
            <fire>
              <direction type="sequence">72</direction>
              <bulletRef label="curl"/>
            </fire>
          </action>
        </repeat>
        <wait>9 - 4 * $rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="curl">
    <speed>3</speed>
    <action>
      <changeDirection><direction type="sequence">-0.6</direction><term>70</term></changeDirection>
    </action>
  </bullet>
</bulletml>
