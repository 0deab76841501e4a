package wakeline.ui.chat;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.chat.ChatActions;
import wakeline.chat.Composing;
import wakeline.chat.Model;
import wakeline.link.Outcome;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** Choosing the open chat's model. */
final class ModelViewModel {
  /** Where the choice stands. */
  sealed interface Step {}

  record Closed() implements Step {}

  /** The number tells one wait from another with the same words. */
  record Waiting(String sentence, int number) implements Step {}

  record Choosing(List<Model> models) implements Step {}

  /** The picker stays open, or the rest of a typed name would go to the message box. */
  record Failed(Notice notice) implements Step {}

  record Asking(Model model, Model.NeedsConsent consent) implements Step {}

  private final ChatActions actions;
  private final ObservableValue<Composing> composing;
  private final Executor fxThread;
  private final Consumer<@Nullable Notice> report;
  private final ObjectProperty<Step> step = new SimpleObjectProperty<>(new Closed());
  private int waits;

  ModelViewModel(
      ChatActions actions,
      ObservableValue<Composing> composing,
      Executor fxThread,
      Consumer<@Nullable Notice> report) {
    this.actions = actions;
    this.composing = composing;
    this.fxThread = fxThread;
    this.report = report;
  }

  ObservableValue<String> chatId() {
    return composing.map(Composing::chatId);
  }

  ObservableValue<Step> step() {
    return step;
  }

  boolean isCurrent(Model model) {
    return model.id().equals(composing.getValue().model());
  }

  /** The models that have all these words, the present one first; or else the name as typed. */
  List<Model> matching(String words) {
    if (!(step.get() instanceof Choosing(List<Model> models))) {
      return List.of();
    }
    List<String> wanted = List.of(words.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
    List<Model> found =
        Stream.concat(
                models.stream().filter(this::isCurrent),
                models.stream().filter(it -> !isCurrent(it)))
            .filter(
                it ->
                    wanted.stream()
                        .allMatch(
                            (it.id() + " " + it.providerName()).toLowerCase(Locale.ROOT)::contains))
            .toList();
    var typed = new Model(words.strip(), "", "Not in the gateway's list");
    return found.isEmpty() && typed.isWellFormed() ? List.of(typed) : found;
  }

  void open() {
    Waiting mine = waitFor("Asking the gateway for its models…");
    actions.models(
        composing.getValue().chatId(),
        outcome ->
            fxThread.execute(
                () -> {
                  if (outcome instanceof Outcome.Ok(List<Model> models)) {
                    advance(mine, new Choosing(models));
                  } else {
                    advance(mine, new Failed(Setbacks.of(outcome, "list of models", "read")));
                  }
                }));
  }

  void use(Model model, String consent) {
    Waiting mine = waitFor("Switching to " + model.id() + "…");
    actions.use(
        composing.getValue().chatId(),
        model,
        consent,
        outcome -> fxThread.execute(() -> used(mine, model, outcome)));
  }

  void close() {
    step.set(new Closed());
  }

  private void used(Waiting mine, Model model, Outcome<Model.Change> outcome) {
    switch (outcome) {
      case Outcome.Ok(Model.NeedsConsent consent) -> advance(mine, new Asking(model, consent));
      case Outcome.Ok(Model.Changed changed) -> {
        advance(mine, new Closed());
        if (!changed.warning().isEmpty()) {
          report.accept(new Notice(Tone.INFO, changed.warning()));
        }
      }
      default -> {
        Notice failure = Setbacks.of(outcome, "model", "changed");
        if (mine.equals(step.get())) {
          step.set(new Failed(failure));
        } else {
          report.accept(failure);
        }
      }
    }
  }

  private Waiting waitFor(String sentence) {
    report.accept(null);
    var waiting = new Waiting(sentence, ++waits);
    step.set(waiting);
    return waiting;
  }

  /** An answer that comes after the user has moved on opens nothing. */
  private void advance(Waiting from, Step to) {
    if (from.equals(step.get())) {
      step.set(to);
    }
  }
}
