package wakeline.cli.history;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.Terminal;
import wakeline.cli.common.WaitReporter;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.gateway.LocalEnvironment;
import wakeline.io.Errors;
import wakeline.io.UntrustedText;
import wakeline.store.StoreResult;

/** The {@code wakeline history} command. */
@Command(
    name = "history",
    description = {
      "Prints a whole chat, oldest message first.",
      "Exits 0 if all of it was printed, and else 1."
    })
public final class HistoryCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private final GatewayOptions gatewayOptions;

  @Parameters(
      paramLabel = "ID",
      description = "The gateway's id of the chat, or the value that chat --json prints.")
  private String id = "";

  @Option(names = "--json", description = "Print a line of JSON for each row.")
  private boolean json;

  public HistoryCommand(Terminal terminal) {
    this.terminal = terminal;
    gatewayOptions = new GatewayOptions(terminal);
  }

  @Override
  public Integer call() {
    gatewayOptions.check();
    gatewayOptions.checkChatId(id);
    try (var environment = new LocalEnvironment(terminal.environment());
        CoreServices core = CoreServices.open(environment.folders(), ProcessKind.READER);
        var connection =
            new Connection(
                core,
                gatewayOptions.openForChat(environment, core.savedConnections()),
                ChatListener.NONE)) {
      core.database().damageReport().ifPresent(terminal::warn);
      var download =
          new HistoryDownload(
              core.loop(), connection, id, gatewayOptions.signInAdvice(environment));
      new WaitReporter(core.loop(), download::currentWait, terminal).start();
      return switch (download.await()) {
        case StoreResult.Failed(String reason) -> fail(reason);
        case StoreResult.Ok(List<HistoryRow> rows) -> print(rows);
      };
    } catch (IOException e) {
      return fail(Errors.message(e));
    }
  }

  private int print(List<HistoryRow> rows) {
    if (rows.isEmpty()) {
      return fail("The gateway has no messages in a chat with the id " + id + ".");
    }
    rows.forEach(new HistoryPrinter(terminal, json)::print);
    return terminal.out().checkError() ? fail("Standard output could not be written.") : 0;
  }

  private int fail(String message) {
    terminal.warn(UntrustedText.withoutControls(message));
    return 1;
  }
}
