package wakeline.ui.guard;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import wakeline.health.guard.ExtraTarget;
import wakeline.health.guard.GuardParameter;
import wakeline.health.guard.GuardPreferences;
import wakeline.health.guard.GuardSettings;

/** Holds the guard's settings as they are typed. Whether the guard is on is not among them. */
final class GuardSettingsDraft {
  private final ObservableValue<GuardPreferences> saved;
  private final Consumer<GuardPreferences> save;
  private final BooleanProperty restart = new SimpleBooleanProperty();
  private final StringProperty chatId = new SimpleStringProperty("");
  private final Map<GuardParameter, Field<Double>> numbers = new EnumMap<>(GuardParameter.class);
  private final Field<OptionalInt> port =
      new Field<>(
          it -> it.isBlank() ? OptionalInt.empty() : OptionalInt.of(ExtraTarget.parsePort(it)));
  private final Field<List<ExtraTarget>> targets =
      new Field<>(it -> ExtraTarget.parseAll(it.lines().toList()));
  private final ObservableValue<Boolean> cannotSave;
  private final ObservableValue<Boolean> unchanged;

  /** The text of one input, with its parser. */
  static final class Field<T> {
    private final StringProperty text = new SimpleStringProperty("");
    private final Function<String, T> parser;

    private Field(Function<String, T> parser) {
      this.parser = parser;
    }

    StringProperty text() {
      return text;
    }

    /** Returns why the text cannot be used, or an empty text if it can. */
    ObservableValue<String> error() {
      return text.map(
          _ -> {
            try {
              value();
              return "";
            } catch (IllegalArgumentException e) {
              return e.getMessage();
            }
          });
    }

    private T value() {
      return parser.apply(text.get());
    }
  }

  GuardSettingsDraft(ObservableValue<GuardPreferences> saved, Consumer<GuardPreferences> save) {
    this.saved = saved;
    this.save = save;
    var inputs =
        new ArrayList<Observable>(List.of(saved, restart, chatId, port.text, targets.text));
    for (GuardParameter parameter : GuardParameter.values()) {
      var field = new Field<>(parameter::parse);
      numbers.put(parameter, field);
      inputs.add(field.text);
    }
    discard();
    var edited =
        Bindings.createObjectBinding(this::toPreferences, inputs.toArray(Observable[]::new));
    unchanged = edited.map(it -> it.equals(Optional.of(saved.getValue())));
    cannotSave = edited.map(it -> it.isEmpty() || it.get().equals(saved.getValue()));
    // Switching the guard on or off must not throw away what is being typed.
    saved.subscribe(
        (before, now) -> {
          if (!now.settings().equals(before.settings()) || !now.chatId().equals(before.chatId())) {
            discard();
          }
        });
  }

  BooleanProperty restart() {
    return restart;
  }

  ObservableValue<Boolean> restartUnsaved() {
    return saved.flatMap(it -> restart.map(ticked -> ticked != it.settings().restart()));
  }

  StringProperty chatId() {
    return chatId;
  }

  Field<Double> number(GuardParameter parameter) {
    return Optional.ofNullable(numbers.get(parameter)).orElseThrow();
  }

  Field<OptionalInt> port() {
    return port;
  }

  Field<List<ExtraTarget>> targets() {
    return targets;
  }

  ObservableValue<Boolean> cannotSave() {
    return cannotSave;
  }

  ObservableValue<Boolean> unchanged() {
    return unchanged;
  }

  void save() {
    toPreferences().ifPresent(save);
  }

  void discard() {
    GuardSettings settings = saved.getValue().settings();
    restart.set(settings.restart());
    chatId.set(saved.getValue().chatId());
    numbers.forEach((parameter, field) -> field.text.set(settings.text(parameter)));
    port.text.set(settings.port().isPresent() ? "" + settings.port().getAsInt() : "");
    targets.text.set(String.join("\n", settings.targets().stream().map(Object::toString).toList()));
  }

  private Optional<GuardPreferences> toPreferences() {
    try {
      var values = new EnumMap<GuardParameter, Double>(GuardParameter.class);
      numbers.forEach((parameter, field) -> values.put(parameter, field.value()));
      var settings = new GuardSettings(restart.get(), values, port.value(), targets.value());
      return Optional.of(new GuardPreferences(saved.getValue().on(), settings, chatId.get()));
    } catch (IllegalArgumentException shownBesideItsField) {
      return Optional.empty();
    }
  }
}
