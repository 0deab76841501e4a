package wakeline.contract;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The whole suite. A runner only says how to reach its gateway and what is allowed there. */
abstract class GatewayContract
    implements LinkContract,
        SessionContract,
        HistoryContract,
        TurnContract,
        PromptContract,
        ReplayContract,
        CanonicalContract,
        ConfigContract {
  private GatewayUnderTest gateway;

  abstract GatewayUnderTest open();

  @Override
  public GatewayUnderTest gateway() {
    return gateway;
  }

  @BeforeEach
  void openGateway() {
    gateway = open();
  }

  @AfterEach
  void closeGateway() {
    if (gateway != null) {
      gateway.close();
    }
  }
}
