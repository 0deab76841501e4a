package wakeline.cli.watchdog;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.HomeOption;
import wakeline.cli.common.Terminal;
import wakeline.connection.SettingsEditors;
import wakeline.connection.WatchdogServices;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.hermes.config.HermesSettingsEditor;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.host.GatewayHome;
import wakeline.io.Errors;
import wakeline.store.Database;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsEditor;

/** {@code wakeline watchdog}. */
@Command(name = "watchdog", description = "Shows and changes a gateway's watchdog settings.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class WatchdogCommand {
  private static final int FAILED = 1;
  private static final String KEY_HELP =
      "A dotted key, as in gateway.loop_watchdog_max_strikes, or its last names.";

  private final Terminal terminal;
  private final WatchdogPrinter printer;
  @Spec private CommandSpec command;
  @Mixin private GatewayOptions gatewayOptions;
  @Mixin private HomeOption home;

  @Option(
      names = "--allow-rewrite",
      scope = ScopeType.INHERIT,
      description = "Saves even through a Hermes that may drop the comments of config.yaml.")
  private boolean allowRewrite;

  private WatchdogCommand(Terminal terminal) {
    this.terminal = terminal;
    printer = new WatchdogPrinter(terminal);
  }

  public static CommandLine create(Terminal terminal) {
    var line = new CommandLine(new WatchdogCommand(terminal));
    // So that -5 and -inf are refused as values, with the range, and not as unknown options.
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
      throw new ParameterException(command.commandLine(), "Unknown option: '" + typed + "'");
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
    printer.remark(seen.source());
    seen.announcement().ifPresent(printer::remark);
    seen.loss().ifPresent(printer::remark);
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

  private int withEditor(SettingsEditors.Use use) {
    Optional<GatewayHome> gatewayHome = home.resolveHome(gatewayOptions, terminal);
    try {
      if (gatewayHome.isPresent()) {
        return use.run(new HermesSettingsEditor(gatewayHome.get(), new HermesOverridesReader()));
      }
      try (var environment = new LocalEnvironment(terminal.environment());
          ConnectionEndpoints endpoints = gatewayOptions.endpoints(terminal, environment)) {
        if (!gatewayOptions.isSaved()) {
          return SettingsEditors.lend(endpoints, environment.folders(), use);
        }
        try (Database database = Database.open(environment.folders().database())) {
          return SettingsEditors.lend(
              endpoints,
              environment.folders(),
              editor -> use.run(WatchdogServices.tracking(editor, database, endpoints)));
        }
      }
    } catch (IOException e) {
      return fail(Errors.message(e));
    }
  }

  private int fail(String cause) {
    printer.remark(cause);
    return FAILED;
  }

  private Setting setting(SettingsEditor editor, String key) {
    List<String> known = editor.catalogue().settings().stream().map(Setting::key).toList();
    return editor
        .catalogue()
        .find(key)
        .orElseThrow(
            () ->
                new ParameterException(
                    command.commandLine(),
                    "Unknown key '%s'. The keys are:%n  %s"
                        .formatted(key, String.join(System.lineSeparator() + "  ", known))));
  }
}
