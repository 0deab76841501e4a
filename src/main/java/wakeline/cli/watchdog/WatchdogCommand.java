package wakeline.cli.watchdog;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import wakeline.cli.common.GatewayOrHomeOptions;
import wakeline.cli.common.Terminal;
import wakeline.connection.WatchdogServices;
import wakeline.gateway.Gateway;
import wakeline.gateway.LocalEnvironment;
import wakeline.io.Errors;
import wakeline.store.Database;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsEditor;

/** The {@code wakeline watchdog} command. */
@Command(name = "watchdog", description = "Shows and changes a gateway's watchdog settings.")
public final class WatchdogCommand {
  private static final int FAILED = 1;
  private static final String KEY_HELP =
      "A dotted key, as in gateway.loop_watchdog_max_strikes, or its last names.";

  /** What a subcommand does with the editor. It returns the exit code. */
  private interface EditorAction {
    int run(SettingsEditor editor) throws IOException;
  }

  private final Terminal terminal;
  private final WatchdogPrinter printer;
  @Mixin private final GatewayOrHomeOptions gatewayOptions;

  @Option(
      names = "--allow-rewrite",
      scope = ScopeType.INHERIT,
      description = "Saves even through a Hermes that may drop the comments of config.yaml.")
  private boolean allowRewrite;

  private WatchdogCommand(Terminal terminal) {
    this.terminal = terminal;
    gatewayOptions = new GatewayOrHomeOptions(terminal);
    printer = new WatchdogPrinter(terminal);
  }

  public static CommandLine create(Terminal terminal) {
    var line = new CommandLine(new WatchdogCommand(terminal));
    // This makes -5 and -inf bad values, whose error names the range, and not unknown options.
    Objects.requireNonNull(line.getSubcommands().get("set"))
        .setUnmatchedOptionsArePositionalParams(true);
    return line;
  }

  @Command(
      name = "get",
      description = "Prints the value that the gateway would use if it started now.")
  int get(@Parameters(paramLabel = "KEY", description = KEY_HELP) String key) {
    return withEditor(
        editor -> {
          Setting setting = setting(editor, key);
          Settings settings = editor.read();
          printer.value(setting, settings);
          return settings.of(setting).isKnown() ? 0 : FAILED;
        });
  }

  @Command(name = "set", description = "Saves a value, and reads it back.")
  int set(
      @Parameters(paramLabel = "KEY", description = KEY_HELP) String key,
      @Parameters(paramLabel = "VALUE", description = "As in 5, 20s, \"2 min\" or off.")
          String typed) {
    if (typed.startsWith("--")) {
      throw gatewayOptions.usageError("Unknown option: '" + typed + "'");
    }
    return withEditor(
        editor -> {
          Setting setting = setting(editor, key);
          SettingValue value;
          try {
            value = setting.parse(typed);
          } catch (IllegalArgumentException e) {
            return fail("Nothing was saved. " + setting.key() + ": " + e.getMessage());
          }
          Settings seen = editor.read();
          return save(editor, seen, SettingChange.set(seen.of(setting), value));
        });
  }

  @Command(name = "unset", description = "Removes the key, so that its default applies.")
  int unset(@Parameters(paramLabel = "KEY", description = KEY_HELP) String key) {
    return withEditor(
        editor -> {
          Setting setting = setting(editor, key);
          Settings seen = editor.read();
          return save(editor, seen, SettingChange.reset(seen.of(setting)));
        });
  }

  @Command(name = "list", description = "Prints every key, with what the file says and its range.")
  int list() {
    return withEditor(
        editor -> {
          printer.list(editor.catalogue(), editor.read());
          return 0;
        });
  }

  private int save(SettingsEditor editor, Settings seen, SettingChange change) throws IOException {
    terminal.warn(seen.source());
    seen.announcement().ifPresent(terminal::warn);
    seen.loss().ifPresent(terminal::warn);
    if (seen.loss().isPresent() && !allowRewrite) {
      return fail(
          "Nothing was saved. Add --allow-rewrite to go ahead, or save with --home on the gateway's machine.");
    }
    SaveResult result = editor.save(List.of(change), seen);
    if (seen.loss().isEmpty() && result.settings().loss().isPresent() && !result.succeeded()) {
      // The server has refused the upload, which leaves only a rewrite.
      return save(editor, result.settings(), change);
    }
    if (!result.succeeded()) {
      return fail(result.message());
    }
    printer.saved(editor.catalogue(), change, result);
    return 0;
  }

  private int withEditor(EditorAction action) {
    try (var environment = new LocalEnvironment(terminal.environment());
        Gateway gateway = gatewayOptions.open(environment)) {
      if (!gatewayOptions.isSaved()) {
        return action.run(gateway.services().editor());
      }
      try (Database database = Database.open(environment.folders().database())) {
        String id = gateway.saved().id();
        return action.run(WatchdogServices.trackedEditor(database, id, gateway.services()));
      }
    } catch (IOException e) {
      return fail(Errors.message(e));
    }
  }

  private int fail(String cause) {
    terminal.warn(cause);
    return FAILED;
  }

  private Setting setting(SettingsEditor editor, String key) {
    List<String> known = editor.catalogue().settings().stream().map(Setting::key).toList();
    return editor
        .catalogue()
        .find(key)
        .orElseThrow(
            () ->
                gatewayOptions.usageError(
                    "Unknown key '%s'. The keys are:%n  %s"
                        .formatted(key, String.join(System.lineSeparator() + "  ", known))));
  }
}
