package wakeline.cli.chat;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.ShutdownHook;
import wakeline.cli.common.Terminal;
import wakeline.connection.CoreServices;
import wakeline.gateway.LocalEnvironment;
import wakeline.io.Errors;

/** The {@code wakeline chat} command. */
@Command(
    name = "chat",
    description = {
      "Starts or continues a chat, and sends each line of standard input as a message.",
      "Exits 0 once input has ended and every message is answered, and else 1."
    })
public final class ChatCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private final GatewayOptions gatewayOptions;

  @Option(names = "--json", description = "Print a line of JSON for each event.")
  private boolean json;

  @Option(
      names = "--resume",
      paramLabel = "ID",
      description = "Continue this chat: the gateway's id, or the value that --json prints.")
  private Optional<String> resumedId = Optional.empty();

  public ChatCommand(Terminal terminal) {
    this.terminal = terminal;
    gatewayOptions = new GatewayOptions(terminal);
  }

  @Override
  public Integer call() {
    gatewayOptions.check();
    resumedId.ifPresent(gatewayOptions::checkChatId);
    var printer = new ChatPrinter(terminal, json);
    var closed = new CountDownLatch(1);
    try (var environment = new LocalEnvironment(terminal.environment());
        CoreServices core = CoreServices.open(environment.folders(), ProcessKind.COMMAND_LINE);
        var run =
            new ChatRun(
                core,
                gatewayOptions.openForChat(environment, core.savedConnections()),
                gatewayOptions.signInAdvice(environment),
                printer,
                resumedId)) {
      core.database().damageReport().ifPresent(printer::warn);
      core.database().saveProblem().subscribe(printer::warnIfAny);
      try (var _ = new ShutdownHook(() -> shutDown(run, closed))) {
        return run.await(new InputLines(terminal.in()));
      }
    } catch (IOException e) {
      printer.warn(Errors.message(e));
      return 1;
    } finally {
      closed.countDown();
    }
  }

  /** The JVM ends when this hook returns, so it waits until the outbox is settled. */
  private static void shutDown(ChatRun run, CountDownLatch closed) {
    run.cancel();
    try {
      var _ = closed.await(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
