package wakeline.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.chat.sqlite.FrontEnd;
import wakeline.connection.Access;
import wakeline.connection.Core;
import wakeline.connection.Product;
import wakeline.connection.SavedConnection;
import wakeline.connection.Surroundings;
import wakeline.connection.Wards;
import wakeline.health.guard.AuditEntry;
import wakeline.health.guard.GuardSettings;
import wakeline.health.guard.TargetChecker;
import wakeline.host.Site;

/** {@code wakeline guard}. */
@Command(
    name = "guard",
    sortOptions = false,
    description = {
      "Checks a gateway from outside until it is stopped, and raises the alarm when it fails.",
      "Prints a line for each failed check, restart, escalation and recovery.",
      "Exits 0 when it is stopped, and 1 if it cannot begin."
    })
final class GuardCommand implements Callable<Integer> {
  private static final int WIND_DOWN_SECONDS = 10;

  private final Terminal terminal;
  private final CompletableFuture<Void> stop = new CompletableFuture<>();

  @Mixin private Target target = new Target();
  @Mixin private HomeOption home = new HomeOption();
  @Mixin private GuardOptions options = new GuardOptions();

  @Option(
      names = "--chat",
      paramLabel = "TITLE",
      description = "Also send each alarm to this chat, or to a new one if none has that title.")
  private String chat = "";

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = "Where state.json and audit.jsonl go, in place of Wakeline's data folder.")
  private @Nullable Path stateFolder;

  @Option(names = "--json", description = "Print each line as it is in the audit log.")
  private boolean json;

  private GuardCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  static CommandLine create(Terminal terminal) {
    var command = new CommandLine(new GuardCommand(terminal));
    GuardOptions.addNumbers(command.getCommandSpec());
    return command;
  }

  @Override
  public Integer call() {
    Optional<Site> site = home.site(target, terminal);
    GuardSettings settings = options.settings();
    if (site.isPresent() && !chat.isBlank()) {
      throw options.wrongCall(
          "--chat needs --url or --connection: a home's files take no message.");
    }
    var exitCode = new CompletableFuture<Integer>();
    Thread onSignal = Thread.ofPlatform().unstarted(() -> windDown(exitCode));
    Runtime.getRuntime().addShutdownHook(onSignal);
    try (var surroundings = new Surroundings(terminal.environment())) {
      var wards = new Wards(surroundings.folders());
      if (site.isPresent()) {
        run(wards.atHome(site.get()), wards.folder(site.get()), settings, _ -> {});
      } else {
        runConnected(surroundings, wards, settings);
      }
      exitCode.complete(0);
    } catch (IOException e) {
      terminal.err().println(e.getMessage());
    } finally {
      terminal.err().flush();
      exitCode.complete(1);
      Signals.forget(onSignal);
    }
    return exitCode.join();
  }

  private void runConnected(Surroundings surroundings, Wards wards, GuardSettings settings)
      throws IOException {
    try (Access access = target.permitted(target.access(terminal, surroundings), surroundings)) {
      SavedConnection saved = access.saved();
      if (settings.port().isPresent() && access.site().isEmpty()) {
        throw options.wrongCall(
            "--port needs a way to the gateway's machine. By URL, the URL's own port is checked.");
      }
      if (settings.restart() && saved.product() == Product.KURAHI && access.site().isEmpty()) {
        throw options.wrongCall(
            "--restart needs a way to Kurahi's machine. Its URL ends when it does.");
      }
      if (!chat.isBlank() && !saved.product().hasChat()) {
        throw options.wrongCall("--chat: this kind of gateway has no chats.");
      }
      TargetChecker ward = wards.withoutLink(access);
      Path folder = target.isSaved() ? wards.folder(saved) : wards.folderOfUnsaved(access);
      if (chat.isBlank()) {
        run(ward, folder, settings, _ -> {});
        return;
      }
      try (Core core = Core.open(surroundings.folders(), FrontEnd.GUARD);
          var messenger =
              new AlarmChat(
                  core, target.access(terminal, surroundings, core.saved()), chat, terminal)) {
        run(ward, folder, settings, alarm -> messenger.send(alarm.asMessage()));
      }
    }
  }

  private void run(
      TargetChecker ward, Path usual, GuardSettings settings, Consumer<AuditEntry> alarms)
      throws IOException {
    Path folder = stateFolder == null ? usual : stateFolder.toAbsolutePath();
    try (var run = new GuardRun(terminal, json, ward, folder, alarms)) {
      run.until(stop, settings);
    }
  }

  /** Ctrl+C or SIGTERM is how a guard is meant to end, so the exit code is not the signal's. */
  private void windDown(CompletableFuture<Integer> exitCode) {
    stop.complete(null);
    Runtime.getRuntime()
        .halt(exitCode.completeOnTimeout(0, WIND_DOWN_SECONDS, TimeUnit.SECONDS).join());
  }
}
