<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Sentry">
    <ReactiveFallback>
      <ReactiveSequence name="fight">
        <see/>
        <Fallback>
          <Sequence _skipIf="ammo == 0">
            <Shout words="Halt!"/>
            <Sleep msec="30"/>
            <Script code="ammo -= 1"/>
          </Sequence>
          <Walk speed="-2"/>
        </Fallback>
      </ReactiveSequence>
      <Walk speed="1"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
