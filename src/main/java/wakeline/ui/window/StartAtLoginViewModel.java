package wakeline.ui.window;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import wakeline.desktop.autostart.LoginItem;
import wakeline.io.Errors;

/**
 * Edits the system's login entry. Each change is read back, so the check box shows the real state.
 */
final class StartAtLoginViewModel {
  private final Optional<LoginItem> item;
  private final Executor background;
  private final Executor fxThread;
  private final ObjectProperty<State> state =
      new SimpleObjectProperty<>(new State(false, false, ""));

  /** The state is {@code settled} once the system has answered. */
  record State(boolean on, boolean settled, String problem) {}

  StartAtLoginViewModel(Optional<LoginItem> item, Executor background, Executor fxThread) {
    this.item = item;
    this.background = background;
    this.fxThread = fxThread;
  }

  ObservableValue<State> state() {
    return state;
  }

  void refresh() {
    update(Optional.empty());
  }

  void setEnabled(boolean on) {
    if (state.get().settled()) {
      update(Optional.of(on));
    }
  }

  private void update(Optional<Boolean> change) {
    if (item.isEmpty()) {
      state.set(
          new State(false, true, "Only an installed Wakeline, or its jar, can start at login."));
      return;
    }
    State before = state.get();
    state.set(new State(change.orElse(before.on()), false, ""));
    background.execute(
        () -> {
          State after = perform(item.get(), change, before);
          fxThread.execute(() -> state.set(after));
        });
  }

  private static State perform(LoginItem item, Optional<Boolean> change, State before) {
    try {
      if (change.isPresent()) {
        item.setEnabled(change.get());
      }
      return new State(item.isEnabled(), true, "");
    } catch (IOException e) {
      return new State(
          before.on(),
          true,
          "Wakeline cannot reach this computer's list of login programs: " + Errors.message(e));
    }
  }
}
