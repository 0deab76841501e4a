package wakeline.rig;

import java.util.List;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatListener;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.connection.TestGateways;
import wakeline.gateway.Gateway;
import wakeline.gateway.SavedConnection;
import wakeline.hermes.rest.SessionToken;
import wakeline.inbox.Inbox;
import wakeline.link.LinkEvent;
import wakeline.link.LinkStatus;
import wakeline.link.LinkTiming;
import wakeline.loop.Published;
import wakeline.net.tls.TlsTrust;

/** How a {@link BlockingClient}'s link and chats are put together. */
@FunctionalInterface
public interface ClientFactory {
  /** The app's own {@link Connection}, as it ships. */
  ClientFactory PRODUCT = product(LinkTiming.DEFAULT);

  /** A connection that has been started. */
  record Running(
      ChatService chats,
      Inbox inbox,
      Published<LinkStatus> status,
      Published<List<LinkEvent>> timeline,
      Runnable stop) {}

  Running start(
      CoreServices core, SavedConnection saved, SessionToken token, ChatListener listener);

  static ClientFactory product(LinkTiming timing) {
    return (core, saved, token, listener) ->
        connect(core, TestGateways.withToken(core, saved.with(timing), token), listener);
  }

  /** Returns the app's own connection for a gateway whose certificate needs this trust. */
  static ClientFactory trusting(TlsTrust trust) {
    return (core, saved, token, listener) ->
        connect(core, TestGateways.trusting(core, saved, token, trust), listener);
  }

  private static Running connect(CoreServices core, Gateway gateway, ChatListener listener) {
    var connection = new Connection(core, gateway, listener);
    connection.start(() -> {});
    return new Running(
        connection.chats(),
        connection.inbox(),
        connection.status(),
        connection.timeline(),
        connection::close);
  }
}
