package wakeline.connection;

import java.net.URI;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

@ExtendWith(RealHermesExtension.class)
class RealHermesChatIT extends AbstractChatTest {
  private final RealHermes hermes;

  RealHermesChatIT(RealHermes hermes) {
    this.hermes = hermes;
  }

  @Override
  URI url() {
    return hermes.url();
  }

  @Override
  String token() {
    return hermes.token();
  }
}
