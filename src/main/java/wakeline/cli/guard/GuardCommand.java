package wakeline.cli.guard;

import java.io.IOException;
import java.nio.file.Path;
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
import wakeline.cli.common.GatewayOrHomeOptions;
import wakeline.cli.common.ShutdownHook;
import wakeline.cli.common.Terminal;
import wakeline.connection.CoreServices;
import wakeline.connection.GuardTargetFactory;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.GatewayServices;
import wakeline.gateway.LocalEnvironment;
import wakeline.health.HealthSource;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.guard.AuditEntry;
import wakeline.health.guard.GuardSettings;
import wakeline.health.guard.GuardTarget;
import wakeline.io.Errors;

/** The {@code wakeline guard} command. */
@Command(
    name = "guard",
    sortOptions = false,
    description = {
      "Checks a gateway service from outside until you stop the command, and raises the alarm when the service fails.",
      "Prints a line for each failed check, restart, escalation and recovery.",
      "Exits 0 when it is stopped, and 1 if it cannot begin."
    })
public final class GuardCommand implements Callable<Integer> {
  private static final int SHUTDOWN_TIMEOUT_SECONDS = 10;

  private final Terminal terminal;
  private final CompletableFuture<Void> stop = new CompletableFuture<>();

  @Mixin private final GatewayOrHomeOptions gatewayOptions;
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
    gatewayOptions = new GatewayOrHomeOptions(terminal);
  }

  public static CommandLine create(Terminal terminal) {
    var command = new CommandLine(new GuardCommand(terminal));
    GuardOptions.addNumbers(command.getCommandSpec());
    return command;
  }

  @Override
  public Integer call() {
    GuardSettings settings = options.settings(gatewayOptions);
    var exitCode = new CompletableFuture<Integer>();
    try (var _ = new ShutdownHook(() -> shutDown(exitCode))) {
      try (var environment = new LocalEnvironment(terminal.environment());
          Gateway gateway =
              gatewayOptions.requireDialable(gatewayOptions.open(environment), environment)) {
        checkUsage(gateway, settings);
        guard(gateway, environment, settings);
        exitCode.complete(0);
      } catch (IOException e) {
        terminal.warn(Errors.message(e));
      } finally {
        exitCode.complete(1);
      }
    }
    return exitCode.join();
  }

  private void checkUsage(Gateway gateway, GuardSettings settings) {
    GatewayProduct product = gateway.saved().product();
    boolean urlOnly = gateway.homeFinder().isEmpty();
    if (settings.port().isPresent() && urlOnly) {
      throw gatewayOptions.usageError(
          "--port needs --home, or a connection to this computer or over SSH. By URL, the URL's own port is checked.");
    }
    if (settings.restart() && urlOnly && !product.restartsByUrl()) {
      throw gatewayOptions.usageError(
          "--restart needs a way to " + product.label() + "'s machine. Its URL ends when it does.");
    }
    if (!chat.isBlank() && !product.hasChat()) {
      throw gatewayOptions.usageError("--chat: this kind of gateway has no chats.");
    }
    if (!chat.isBlank() && gatewayOptions.isHome()) {
      throw gatewayOptions.usageError(
          "--chat needs --url or --connection: a home's files take no message.");
    }
  }

  private void guard(Gateway gateway, LocalEnvironment environment, GuardSettings settings)
      throws IOException {
    var targets = new GuardTargetFactory(environment.folders());
    GatewayServices services = gateway.services();
    HealthSource health = services.health(JobNoteStore.NONE).gateway();
    GuardTarget target = targets.create(gateway, services, health);
    Path folder =
        gatewayOptions.isSaved()
            ? targets.folder(gateway.saved())
            : targets.folderOfUnsaved(gateway);
    if (chat.isBlank()) {
      run(target, folder, settings, _ -> {});
      return;
    }
    try (CoreServices core = CoreServices.open(environment.folders(), ProcessKind.GUARD);
        var sender =
            new AlarmChatSender(
                core,
                gatewayOptions.openForChat(environment, core.savedConnections()),
                chat,
                terminal)) {
      run(target, folder, settings, alarm -> sender.send(alarm.asMessage()));
    }
  }

  private void run(
      GuardTarget target, Path defaultFolder, GuardSettings settings, Consumer<AuditEntry> alarms)
      throws IOException {
    Path folder = stateFolder == null ? defaultFolder : stateFolder.toAbsolutePath();
    try (var run = new GuardRun(terminal, json, target, folder, alarms)) {
      run.runUntil(stop, settings);
    }
  }

  /** A signal is the normal way to end a guard, so the exit code is not the signal's. */
  private void shutDown(CompletableFuture<Integer> exitCode) {
    stop.complete(null);
    Runtime.getRuntime()
        .halt(exitCode.completeOnTimeout(0, SHUTDOWN_TIMEOUT_SECONDS, TimeUnit.SECONDS).join());
  }
}
