package wakeline.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.chat.sqlite.FrontEnd;
import wakeline.connection.Core;
import wakeline.connection.Surroundings;

/** {@code wakeline chat}. */
@Command(
    name = "chat",
    description = {
      "Starts a chat, and sends each line of standard input through the outbox.",
      "Exits 0 once input has ended and every message is answered, and else 1."
    })
final class ChatCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private Target target = new Target();

  @Option(names = "--json", description = "Print a line of JSON for each event.")
  private boolean json;

  ChatCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    target.check(terminal);
    var printer = new ChatPrinter(terminal, json);
    try (var surroundings = new Surroundings(terminal.environment());
        Core core = Core.open(surroundings.folders(), FrontEnd.COMMAND_LINE);
        var run =
            new ChatRun(
                core,
                target.access(terminal, surroundings, core.saved()),
                target.signInAdvice(),
                printer)) {
      core.database().damageReport().ifPresent(printer::warn);
      return run.await(new InputLines(terminal.in()));
    } catch (IOException e) {
      printer.warn(String.valueOf(e.getMessage()));
      return 1;
    }
  }
}
