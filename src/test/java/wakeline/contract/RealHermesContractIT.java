package wakeline.contract;

import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

@ExtendWith(RealHermesExtension.class)
class RealHermesContractIT extends GatewayContract {
  private final RealHermes hermes;

  RealHermesContractIT(RealHermes hermes) {
    this.hermes = hermes;
  }

  @Override
  GatewayUnderTest open() {
    return new GatewayUnderTest(hermes.url(), hermes.token(), GatewayUnderTest.Permit.values());
  }
}
