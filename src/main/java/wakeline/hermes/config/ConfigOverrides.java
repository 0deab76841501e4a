package wakeline.hermes.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.config.ConfigEnvironment.Document;
import wakeline.hermes.config.ConfigEnvironment.Variable;
import wakeline.hermes.config.catalogue.DisconnectSection;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.config.catalogue.ProcessSections;
import wakeline.hermes.config.catalogue.StallSection;
import wakeline.watchdog.ExternalValue;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.yaml.UnsafeConfigException;
import wakeline.watchdog.yaml.YamlDocument;
import wakeline.watchdog.yaml.YamlValue;

/**
 * Finds what overrides a setting in config.yaml. From the strongest, the layers are some
 * environment variables, the administrator's managed file, config.yaml itself, and then
 * gateway.json or two other variables.
 */
final class ConfigOverrides {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{\\s*(?:env:\\s*)?(\\w+)\\s*}");

  private static final Map<Setting, String> ABOVE_THE_FILE =
      Map.of(
          ProcessSections.STARTUP_ENABLED, "HERMES_STARTUP_WATCHDOG",
          ProcessSections.STARTUP_TIMEOUT, "HERMES_STARTUP_WATCHDOG_TIMEOUT_S",
          DisconnectSection.GRACE, "HERMES_TUI_WS_ORPHAN_REAP_GRACE_S",
          DisconnectSection.IDLE, "HERMES_TUI_WS_ORPHAN_ACTIVITY_STALE_S");
  private static final Map<Setting, String> BELOW_THE_FILE =
      Map.of(
          StallSection.PLATFORM_TURN, "HERMES_AGENT_TIMEOUT",
          StallSection.NOTICE, "HERMES_SESSION_STALL_TIMEOUT");

  private final YamlDocument file;
  private final ConfigEnvironment environment;
  private final Optional<YamlDocument> managed;
  private final Optional<YamlDocument> legacy;
  private final Optional<YamlDocument> reported;

  /**
   * Parses the other layers.
   *
   * @param reported what {@link ConfigStore#loaded} gave, if a server answers
   */
  ConfigOverrides(YamlDocument file, ConfigEnvironment environment, Optional<String> reported) {
    this.file = file;
    this.environment = environment;
    managed = environment.managed().map(Document::text).flatMap(ConfigOverrides::parse);
    legacy = environment.legacy().map(Document::text).flatMap(ConfigOverrides::parse);
    this.reported = reported.flatMap(ConfigOverrides::parse);
  }

  /** Returns the variables that can matter to this file's settings. */
  static Set<String> variablesFor(YamlDocument file) {
    var names = new TreeSet<>(ABOVE_THE_FILE.values());
    names.addAll(BELOW_THE_FILE.values());
    for (String path : HermesCatalogue.CATALOGUE.paths()) {
      if (file.peek(path).orElse(null) instanceof YamlValue.Text(String text)) {
        REFERENCE.matcher(text).results().forEach(it -> names.add(it.group(1)));
      }
    }
    return names;
  }

  static boolean isReference(YamlValue value) {
    return value instanceof YamlValue.Text(String text) && text.contains("${");
  }

  /** Returns the file's value as Hermes would load it, or nothing if that cannot be known. */
  Optional<YamlValue> loaded(Setting setting, String path, YamlValue written) {
    if (isReference(written)) {
      return expand(setting, written)
          .or(() -> reported.flatMap(it -> it.peek(path)).filter(it -> !isReference(it)));
    }
    YamlValue in12 = file.peekAsYaml12(path).orElse(written);
    return valueOf(setting, in12).equals(valueOf(setting, written))
        ? Optional.of(written)
        : reported.flatMap(it -> it.peek(path));
  }

  /** Returns what decides the setting in place of the file, if anything does. */
  Optional<ExternalValue> of(Setting setting) {
    return fromVariable(setting, ABOVE_THE_FILE, true)
        .or(() -> pinned(setting))
        .or(
            () ->
                isWritten(setting)
                    ? Optional.empty()
                    : fromLegacy(setting).or(() -> fromVariable(setting, BELOW_THE_FILE, false)));
  }

  /** Returns what could override the value and cannot be seen. */
  Optional<String> caveat(Setting setting) {
    if (!environment.unreadable().isEmpty()) {
      return Optional.of(
          "Wakeline cannot read %s, which could override the file."
              .formatted(String.join(" or ", environment.unreadable())));
    }
    if (environment(setting).isPresent() || unseenVariable(setting).isEmpty()) {
      return Optional.empty();
    }
    // The pane shows a section's caveats together, so its settings share one sentence.
    List<String> names =
        HermesCatalogue.CATALOGUE.sectionOf(setting).settings().stream()
            .flatMap(it -> unseenVariable(it).stream())
            .toList();
    return Optional.of(
        "Wakeline cannot see the %s's environment. If that sets %s, its value counts instead."
            .formatted(
                setting.takesEffect() == TakesEffect.AT_SERVER_RESTART
                    ? "chat server"
                    : "gateway service",
                String.join(" or ", names)));
  }

  private Optional<String> unseenVariable(Setting setting) {
    return Optional.ofNullable(ABOVE_THE_FILE.get(setting))
        .or(() -> Optional.ofNullable(BELOW_THE_FILE.get(setting)).filter(_ -> !isWritten(setting)))
        .or(() -> unresolvedReference(setting));
  }

  private Optional<String> unresolvedReference(Setting setting) {
    return setting.paths().stream()
        .flatMap(path -> file.peek(path).stream())
        .limit(1)
        .filter(it -> isReference(it) && expand(setting, it).isEmpty())
        .map(YamlValue::brief)
        .filter(_ -> setting.takesEffect().isReadByGateway())
        .findFirst();
  }

  /**
   * The layers are merged path by path, so the user's alias hides an administrator's nested key.
   */
  private Optional<ExternalValue> pinned(Setting setting) {
    for (String path : setting.paths()) {
      Optional<YamlValue> byAdministrator = managed.flatMap(it -> it.peek(path));
      Optional<YamlValue> byServer = reported.flatMap(it -> it.peek(path));
      if (byAdministrator.isPresent()) {
        return Optional.of(
            external(
                setting,
                expand(setting, byAdministrator.get()).or(() -> byServer),
                "An administrator's " + environment.managed().orElseThrow().path(),
                true));
      }
      if (byServer.isPresent() && !explains(setting, path, byServer.get())) {
        return Optional.of(external(setting, byServer, "An administrator's managed config", true));
      }
      if (file.peek(path).isPresent()) {
        break;
      }
    }
    return Optional.empty();
  }

  /** Returns whether the server's value at this path is the file's, or else the default. */
  private boolean explains(Setting setting, String path, YamlValue byServer) {
    SettingValue served = valueOf(setting, byServer);
    Optional<YamlValue> written = file.peek(path);
    if (written.isEmpty()) {
      return path.equals(setting.key()) && served.equals(setting.defaultValue());
    }
    return isReference(written.get())
        || served.equals(valueOf(setting, written.get()))
        || served.equals(valueOf(setting, file.peekAsYaml12(path).orElse(written.get())));
  }

  private Optional<ExternalValue> fromLegacy(Setting setting) {
    if (setting.aliases().isEmpty() && !setting.equals(ProcessSections.SYSTEMD_TIMEOUT)) {
      return Optional.empty();
    }
    return List.of(setting.key().replaceFirst("^gateway\\.", ""), setting.key()).stream()
        .flatMap(path -> legacy.flatMap(it -> it.peek(path)).stream())
        .findFirst()
        .map(
            it ->
                external(
                    setting, Optional.of(it), environment.legacy().orElseThrow().path(), false));
  }

  private Optional<ExternalValue> fromVariable(
      Setting setting, Map<Setting, String> names, boolean overrides) {
    String name = names.get(setting);
    if (name == null) {
      return Optional.empty();
    }
    boolean blankIsUnset = setting.takesEffect() == TakesEffect.AT_SERVER_RESTART;
    return variable(setting, name)
        .or(() -> overrides ? Optional.empty() : topLevelVariable(name))
        .filter(it -> !blankIsUnset || it.value().filter(String::isBlank).isEmpty())
        .map(
            it ->
                external(
                    setting,
                    it.value().map(text -> ValueCoercion.fromVariable(setting, text)),
                    name + " in " + it.origin(),
                    overrides));
  }

  /** The gateway exports each top-level value of its file that names no variable yet. */
  private Optional<Variable> topLevelVariable(String name) {
    return file.peek(name)
        .map(it -> it instanceof YamlValue.Text(String text) ? text : it.brief())
        .map(it -> new Variable(Optional.of(it), "config.yaml"));
  }

  /** Hermes lets a .env file replace what its process was started with. */
  private Optional<Variable> variable(Setting setting, String name) {
    return Optional.ofNullable(environment.variables().get(name))
        .or(
            () ->
                environment(setting)
                    .map(it -> it.get(name))
                    .map(
                        it ->
                            new Variable(
                                Optional.of(it), "the running gateway service's environment")));
  }

  private Optional<Map<String, String>> environment(Setting setting) {
    return environment.gatewayVariables().filter(_ -> setting.takesEffect().isReadByGateway());
  }

  /** Hermes leaves a reference to an unset variable as it is. */
  private Optional<YamlValue> expand(Setting setting, YamlValue value) {
    if (!(value instanceof YamlValue.Text(String text))) {
      return Optional.of(value);
    }
    Matcher references = REFERENCE.matcher(text);
    var expanded = new StringBuilder();
    while (references.find()) {
      String name = references.group(1);
      Optional<Variable> set = variable(setting, name);
      boolean knownUnset = environment(setting).isPresent() && variablesFor(file).contains(name);
      Optional<String> filling =
          set.isPresent()
              ? set.get().value()
              : Optional.of(references.group()).filter(_ -> knownUnset);
      if (filling.isEmpty()) {
        return Optional.empty();
      }
      references.appendReplacement(expanded, Matcher.quoteReplacement(filling.get()));
    }
    return Optional.of(new YamlValue.Text(references.appendTail(expanded).toString()));
  }

  private boolean isWritten(Setting setting) {
    return setting.paths().stream().anyMatch(path -> file.peek(path).isPresent());
  }

  private static ExternalValue external(
      Setting setting, Optional<YamlValue> given, String origin, boolean overrides) {
    Optional<SettingValue> value = given.map(it -> valueOf(setting, it));
    return new ExternalValue(
        value,
        "%s sets this to %s%s"
            .formatted(
                origin,
                value.map(setting.type()::describe).orElse("a value that Wakeline cannot see"),
                overrides
                    ? ", whatever config.yaml says. Change it there."
                    : " until you save a value in config.yaml."),
        overrides);
  }

  private static SettingValue valueOf(Setting setting, YamlValue written) {
    return ValueCoercion.apply(setting, written).orElse(setting.defaultValue());
  }

  /** Hermes skips a layer that it cannot parse. */
  private static Optional<YamlDocument> parse(String text) {
    try {
      return Optional.of(new YamlDocument(text));
    } catch (UnsafeConfigException skipped) {
      return Optional.empty();
    }
  }
}
