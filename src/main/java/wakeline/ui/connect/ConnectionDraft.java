package wakeline.ui.connect;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.connection.SavedConnection;
import wakeline.connection.Switchboard;
import wakeline.hermes.SessionToken;
import wakeline.link.GatewayAddress;
import wakeline.link.LinkTiming;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** A connection as it is being typed: the view model of the first screen and of the editor. */
final class ConnectionDraft {
  private static final BigDecimal SHORTEST = new BigDecimal("0.1");
  private static final BigDecimal LONGEST = new BigDecimal(3600);

  /** The link's editable figures, in seconds. */
  enum Figure {
    HEARTBEAT("Heartbeat", "How often a quiet link is pinged."),
    DEAD_AFTER("Dead after", "The silence that ends a socket."),
    DIAL_DEADLINE("Dial deadline", "The time allowed for one try."),
    FIRST_BACKOFF("First wait", "The pause before the first retry. It doubles each time."),
    LONGEST_BACKOFF("Longest wait", "The pause never grows past this.");

    final String label;
    final String help;

    Figure(String label, String help) {
      this.label = label;
      this.help = help;
    }

    Duration in(LinkTiming timing) {
      return switch (this) {
        case HEARTBEAT -> timing.heartbeat();
        case DEAD_AFTER -> timing.deadAfter();
        case DIAL_DEADLINE -> timing.dialDeadline();
        case FIRST_BACKOFF -> timing.firstBackoff();
        case LONGEST_BACKOFF -> timing.longestBackoff();
      };
    }
  }

  final StringProperty name = new SimpleStringProperty("");
  final StringProperty address = new SimpleStringProperty("");
  final StringProperty token = new SimpleStringProperty("");

  private final Switchboard switchboard;
  private final FxBridge bridge;
  private final Map<Figure, StringProperty> figures = new EnumMap<>(Figure.class);
  private final ObjectProperty<@Nullable SavedConnection> original = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

  ConnectionDraft(Switchboard switchboard, FxBridge bridge) {
    this.switchboard = switchboard;
    this.bridge = bridge;
    load(null);
  }

  StringProperty figure(Figure figure) {
    return figures.computeIfAbsent(figure, _ -> new SimpleStringProperty());
  }

  /** The connection being edited; null for a new one. */
  ObservableValue<@Nullable SavedConnection> original() {
    return original;
  }

  ObservableValue<@Nullable Notice> notice() {
    return notice;
  }

  void load(@Nullable SavedConnection saved) {
    original.set(saved);
    notice.set(null);
    name.set(saved == null ? "" : saved.name());
    address.set(saved == null ? "" : saved.address().toString());
    token.set("");
    LinkTiming timing = saved == null ? LinkTiming.DEFAULT : saved.timing();
    for (Figure figure : Figure.values()) {
      figure(figure)
          .set(
              BigDecimal.valueOf(figure.in(timing).toMillis(), 3)
                  .stripTrailingZeros()
                  .toPlainString());
    }
  }

  /** Connects by address alone, reusing the saved connection that has it. */
  void connect() {
    withAddress(where -> switchboard.connect(where, typedToken(), this::report));
  }

  void saveAndConnect() {
    withAddress(where -> switchboard.open(typed(where), typedToken(), this::report));
  }

  void tryDemo() {
    switchboard.openDemo(this::report);
  }

  void remove() {
    SavedConnection saved = original.get();
    if (saved != null) {
      switchboard.remove(saved, this::report);
    }
  }

  /** Whatever was typed wrongly, in any field, ends here as a sentence. */
  private void withAddress(Consumer<GatewayAddress> action) {
    notice.set(null);
    try {
      action.accept(GatewayAddress.parse(address.get()));
    } catch (IllegalArgumentException e) {
      notice.set(new Notice(Tone.BAD, String.valueOf(e.getMessage())));
    }
  }

  private SavedConnection typed(GatewayAddress where) {
    SavedConnection saved = original.get();
    // A name that was only ever the address follows the address.
    boolean unnamed =
        name.get().isBlank() || (saved != null && name.get().equals(saved.address().hostAndPort()));
    return new SavedConnection(
        (saved == null ? SavedConnection.to(where) : saved).id(),
        unnamed ? where.hostAndPort() : name.get().strip(),
        where,
        LinkTiming.of(
            seconds(Figure.HEARTBEAT),
            seconds(Figure.DEAD_AFTER),
            seconds(Figure.DIAL_DEADLINE),
            seconds(Figure.FIRST_BACKOFF),
            seconds(Figure.LONGEST_BACKOFF)));
  }

  private SessionToken typedToken() {
    return new SessionToken(
        token.get().isBlank() ? GatewayAddress.tokenIn(address.get()).orElse("") : token.get());
  }

  private Duration seconds(Figure figure) {
    // Three digits after a comma could be thousands, so they are not taken as a fraction.
    String typed =
        figure(figure).get().strip().replaceFirst("\\s*s$", "").replaceFirst(",(\\d{1,2})$", ".$1");
    if (typed.matches("\\d{1,4}(\\.\\d{1,3})?")) {
      var seconds = new BigDecimal(typed);
      if (seconds.compareTo(SHORTEST) >= 0 && seconds.compareTo(LONGEST) <= 0) {
        return Duration.ofMillis(seconds.movePointRight(3).longValueExact());
      }
    }
    throw new IllegalArgumentException(
        figure.label + ": enter a number of seconds from 0.1 to 3600.");
  }

  private void report(Optional<String> failure) {
    bridge.execute(() -> failure.ifPresent(sentence -> notice.set(new Notice(Tone.BAD, sentence))));
  }
}
