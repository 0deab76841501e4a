package wakeline.cli.guard;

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
import wakeline.chat.sqlite.ProcessKind;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.HomeOption;
import wakeline.cli.common.Signals;
import wakeline.cli.common.Terminal;
import wakeline.connection.CoreServices;
import wakeline.connection.GuardTargetFactory;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.connection.saved.Product;
import wakeline.connection.saved.SavedConnection;
import wakeline.health.guard.AuditEntry;
import wakeline.health.guard.GuardSettings;
import wakeline.health.guard.GuardTarget;
import wakeline.host.GatewayHome;

/** {@code wakeline guard}. */
@Command(
    name = "guard",
    sortOptions = false,
    description = {
      "Checks a gateway from outside until it is stopped, and raises the alarm when it fails.",
      "Prints a line for each failed check, restart, escalation and recovery.",
      "Exits 0 when it is stopped, and 1 if it cannot begin."
    })
public final class GuardCommand implements Callable<Integer> {
  private static final int SHUTDOWN_TIMEOUT_SECONDS = 10;

  private final Terminal terminal;
  private final CompletableFuture<Void> stop = new CompletableFuture<>();

  @Mixin private GatewayOptions gatewayOptions = new GatewayOptions();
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

  public static CommandLine create(Terminal terminal) {
    var command = new CommandLine(new GuardCommand(terminal));
    GuardOptions.addNumbers(command.getCommandSpec());
    return command;
  }

  @Override
  public Integer call() {
    Optional<GatewayHome> gatewayHome = home.resolveHome(gatewayOptions, terminal);
    GuardSettings settings = options.settings();
    if (gatewayHome.isPresent() && !chat.isBlank()) {
      throw options.usageError(
          "--chat needs --url or --connection: a home's files take no message.");
    }
    var exitCode = new CompletableFuture<Integer>();
    Thread onSignal = Thread.ofPlatform().unstarted(() -> shutDown(exitCode));
    Runtime.getRuntime().addShutdownHook(onSignal);
    try (var environment = new LocalEnvironment(terminal.environment())) {
      var targets = new GuardTargetFactory(environment.folders());
      if (gatewayHome.isPresent()) {
        run(
            targets.forHome(gatewayHome.get()),
            targets.folder(gatewayHome.get()),
            settings,
            _ -> {});
      } else {
        runConnected(environment, targets, settings);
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

  private void runConnected(
      LocalEnvironment environment, GuardTargetFactory targets, GuardSettings settings)
      throws IOException {
    try (ConnectionEndpoints endpoints =
        gatewayOptions.requireDialable(
            gatewayOptions.endpoints(terminal, environment), environment)) {
      SavedConnection saved = endpoints.saved();
      if (settings.port().isPresent() && endpoints.homeFinder().isEmpty()) {
        throw options.usageError(
            "--port needs a way to the gateway's machine. By URL, the URL's own port is checked.");
      }
      if (settings.restart()
          && saved.product() == Product.KURAHI
          && endpoints.homeFinder().isEmpty()) {
        throw options.usageError(
            "--restart needs a way to Kurahi's machine. Its URL ends when it does.");
      }
      if (!chat.isBlank() && !saved.product().hasChat()) {
        throw options.usageError("--chat: this kind of gateway has no chats.");
      }
      GuardTarget guardTarget = targets.withoutLink(endpoints);
      Path folder =
          gatewayOptions.isSaved() ? targets.folder(saved) : targets.folderOfUnsaved(endpoints);
      if (chat.isBlank()) {
        run(guardTarget, folder, settings, _ -> {});
        return;
      }
      try (CoreServices core = CoreServices.open(environment.folders(), ProcessKind.GUARD);
          var sender =
              new AlarmChatSender(
                  core,
                  gatewayOptions.endpoints(terminal, environment, core.savedConnections()),
                  chat,
                  terminal)) {
        run(guardTarget, folder, settings, alarm -> sender.send(alarm.asMessage()));
      }
    }
  }

  private void run(
      GuardTarget guardTarget,
      Path defaultFolder,
      GuardSettings settings,
      Consumer<AuditEntry> alarms)
      throws IOException {
    Path folder = stateFolder == null ? defaultFolder : stateFolder.toAbsolutePath();
    try (var run = new GuardRun(terminal, json, guardTarget, folder, alarms)) {
      run.runUntil(stop, settings);
    }
  }

  /** Ctrl+C or SIGTERM is how a guard is meant to end, so the exit code is not the signal's. */
  private void shutDown(CompletableFuture<Integer> exitCode) {
    stop.complete(null);
    Runtime.getRuntime()
        .halt(exitCode.completeOnTimeout(0, SHUTDOWN_TIMEOUT_SECONDS, TimeUnit.SECONDS).join());
  }
}
