<?xml version="1.0" encoding="UTF-8"?>
<!-- The brain of the `tree` enemy: enemy.scxml as a behaviour tree, with the same names. Save this
     file and the running game changes. The five actions run until the tree halts them. -->
<root BTCPP_format="4" main_tree_to_execute="Enemy">
  <BehaviorTree ID="Enemy">
    <ReactiveFallback name="enemy">
      <!-- A plain Sequence checks its condition only at the start, so a fight that has begun goes on
           after a wound. -->
      <Sequence name="engage">
        <ScriptCondition name="willing" code="visible &amp;&amp; (!wounded || shot)"/>
        <ReactiveSequence name="fight">
          <visible/>
          <ReactiveFallback name="tactics">
            <Sequence name="take cover">
              <ScriptCondition name="pressed"
                               code="shot || (wounded &amp;&amp; !isolated &amp;&amp; distance &lt;= 5)"/>
              <ReactiveSequence name="until safe">
                <ScriptCondition name="unsafe" code="shot || (wounded &amp;&amp; distance &lt;= 7)"/>
                <evade/>
              </ReactiveSequence>
            </Sequence>
            <ReactiveSequence name="close in">
              <isolated/>
              <surround/>
            </ReactiveSequence>
            <chase/>
          </ReactiveFallback>
        </ReactiveSequence>
      </Sequence>
      <ReactiveSequence name="dodge">
        <shot/>
        <evade/>
      </ReactiveSequence>
      <Fallback name="advance">
        <Timeout msec="3000">
          <patrol/>
        </Timeout>
        <attack_base/>
      </Fallback>
    </ReactiveFallback>
  </BehaviorTree>
</root>
