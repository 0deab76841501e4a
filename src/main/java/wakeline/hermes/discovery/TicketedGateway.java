package wakeline.hermes.discovery;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.rest.Credentials;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.ws.WebSocketEndpoint;

/** The listener inside {@code hermes gateway}, which wants a new ticket for everything. */
final class TicketedGateway implements Backend {
  private static final String HTTP = "native-http";
  private static final Duration TICKET_TIMEOUT = Duration.ofSeconds(10);

  /** This is short, because a channel that died during sleep is silent and a new one is cheap. */
  private static final Duration LIVENESS_TIMEOUT = Duration.ofSeconds(2);

  private final GatewayCommands commands;
  private final TicketChannel channel;
  private final int port;
  private final String instance;

  /** A new channel is known to work, so it gets the longer timeout that a slow link needs. */
  private final AtomicBoolean justGreeted = new AtomicBoolean(true);

  private TicketedGateway(
      GatewayCommands commands, TicketChannel channel, GatewayCommands.Attached attached) {
    this.commands = commands;
    this.channel = channel;
    this.port = attached.port();
    this.instance = attached.instance();
  }

  /** Returns the running gateway, or nothing if there is none. */
  static Optional<Backend> open(GatewayCommands commands)
      throws ConnectFailureException, InterruptedException {
    // Each command takes a second or two to load, so they load side by side.
    TicketChannel channel = commands.tickets();
    Optional<Backend> gateway = Optional.empty();
    try {
      Optional<GatewayCommands.Attached> attached = commands.attach();
      if (attached.isPresent()) {
        channel.expect(attached.get().instance());
        gateway = Optional.of(new TicketedGateway(commands, channel, attached.get()));
      }
      return gateway;
    } finally {
      if (gateway.isEmpty()) {
        channel.close();
      }
    }
  }

  /** Minting a ticket proves both the channel and the gateway. An unused one soon expires. */
  @Override
  public Optional<AuthorizedRoute> open() throws ConnectFailureException, InterruptedException {
    Duration timeout = justGreeted.getAndSet(false) ? TICKET_TIMEOUT : LIVENESS_TIMEOUT;
    if (channel.mint(HTTP, timeout).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new AuthorizedRoute(commands.program().host().loopback(port).open(), new Tickets()));
  }

  @Override
  public void close() {
    channel.close();
  }

  /** Gets the tickets for one open route. */
  private final class Tickets implements Credentials {
    private volatile @Nullable String sent;

    @Override
    public GatewayHttp.Response send(
        GatewayHttp http, String method, String route, @Nullable String json)
        throws ConnectFailureException {
      return http.send(method, route, Map.of("X-Hermes-Gateway-Ticket", ticket(HTTP)), json);
    }

    @Override
    public WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) throws ConnectFailureException {
      return new WebSocketEndpoint.Upgrade(
          "/api/ws",
          List.of("hermes-gateway-v1", "hermes-gateway-ticket." + ticket("interactive")));
    }

    @Override
    public String refusalMessage(boolean gated) {
      return "The gateway service refused its own ticket.";
    }

    @Override
    public String redact(String text) {
      String ticket = sent;
      return ticket == null ? text : text.replace(ticket, "[ticket]");
    }

    private String ticket(String purpose) throws ConnectFailureException {
      try {
        Optional<String> minted =
            purpose.equals(HTTP) || commands.socketTickets()
                ? channel.mint(purpose, TICKET_TIMEOUT)
                : commands
                    .attach()
                    .filter(attached -> attached.instance().equals(instance))
                    .map(GatewayCommands.Attached::ticket);
        String ticket =
            minted.orElseThrow(
                () -> new ConnectFailureException("The gateway service stopped answering."));
        sent = ticket;
        return ticket;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ConnectFailureException("The request was abandoned.");
      }
    }
  }
}
