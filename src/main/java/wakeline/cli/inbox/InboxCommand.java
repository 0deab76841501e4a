package wakeline.cli.inbox;

import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.Terminal;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.gateway.LocalEnvironment;
import wakeline.inbox.InboxItem;
import wakeline.io.Errors;
import wakeline.io.Json;
import wakeline.io.UntrustedText;
import wakeline.link.LinkStatus;

/**
 * The {@code wakeline inbox} command. It answers nothing, and leaves the window's inbox as it is.
 */
@Command(
    name = "inbox",
    description = {
      "Prints what needs you, and what is new since you last looked. With no gateway named, it looks at every saved connection that is not paused.",
      "Exits 0 if every gateway could be seen, and else 1."
    })
public final class InboxCommand implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin private final GatewayOptions gatewayOptions;

  @Option(names = "--json", description = "Print a line of JSON for each item.")
  private boolean json;

  public InboxCommand(Terminal terminal) {
    this.terminal = terminal;
    gatewayOptions = new GatewayOptions(terminal);
  }

  @Override
  public Integer call() {
    gatewayOptions.checkIfNamed();
    try (var environment = new LocalEnvironment(terminal.environment());
        CoreServices core = CoreServices.open(environment.folders(), ProcessKind.READER)) {
      core.database().damageReport().ifPresent(terminal::warn);
      List<Connection> connections =
          gatewayOptions.openNamedOrAll(environment, core.savedConnections()).stream()
              .map(gateway -> new Connection(core, gateway, ChatListener.NONE))
              .toList();
      try {
        return check(core, connections, gatewayOptions.signInAdvice(environment));
      } finally {
        connections.forEach(Connection::close);
      }
    } catch (IOException e) {
      terminal.warn(UntrustedText.withoutControls(Errors.message(e)));
      return 1;
    }
  }

  private int check(CoreServices core, List<Connection> connections, String signInAdvice) {
    List<InboxCheck> checks =
        connections.stream().map(it -> new InboxCheck(core, it, signInAdvice)).toList();
    boolean allSeen = true;
    for (int i = 0; i < checks.size(); i++) {
      String name = connections.get(i).saved().name();
      InboxCheck.Result result = checks.get(i).await();
      if (!result.problem().isEmpty()) {
        allSeen = false;
        var summary =
            new InboxItem.Summary(
                InboxItem.Level.BAD,
                connections.get(i).status().get().state() == LinkStatus.State.CONNECTED
                    ? "More may be waiting"
                    : "Wakeline cannot reach the gateway",
                result.problem());
        print(
            name,
            new InboxItem("", InboxItem.Kind.ALARM, core.loop().wall(), summary, Optional.empty()));
      }
      result.items().forEach(item -> print(name, item));
    }
    return allSeen && !terminal.out().checkError() ? 0 : 1;
  }

  private void print(String connection, InboxItem item) {
    InboxItem.Summary summary = item.summary();
    if (json) {
      terminal.print(
          Json.object()
              .put("kind", item.kind().name().toLowerCase(Locale.ROOT))
              .put("connection", connection)
              .put("chat", item.chat().map(InboxItem.ChatLink::id).orElse(null))
              .put("text", summary.text())
              .put("headline", summary.headline())
              .put("at", item.at().truncatedTo(ChronoUnit.SECONDS).toString())
              .toString());
    } else {
      String chat = item.chat().map(it -> " in “" + it.title() + "” (" + it.id() + ")").orElse("");
      terminal.print(UntrustedText.oneLine(connection + ": " + summary.headline() + chat));
      UntrustedText.withoutControls(summary.text())
          .lines()
          .forEach(line -> terminal.print("    " + line));
    }
  }
}
