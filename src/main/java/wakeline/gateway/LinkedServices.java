package wakeline.gateway;

import java.util.Optional;
import wakeline.chat.port.ChatGateway;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.watchdog.pending.BootState;

/**
 * What a product supplies to an open connection. Obtaining a service from it never blocks.
 *
 * @param chatNotice says why chats take an unusual route, and is otherwise empty
 * @param serverBoot identifies each start of a web server that is separate from the gateway
 */
public record LinkedServices(
    GatewayServices services,
    Optional<ChatGateway> chat,
    Published<String> chatNotice,
    Published<BootState> serverBoot) {

  /** Creates the services of a product that has neither chat nor a separate web server. */
  public LinkedServices(GatewayServices services) {
    this(services, Optional.empty(), new Publisher<>(""), new Publisher<>(new BootState.Unseen()));
  }
}
