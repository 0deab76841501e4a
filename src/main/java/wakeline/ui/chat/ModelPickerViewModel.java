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
import wakeline.chat.model.LanguageModel;
import wakeline.chat.view.ComposerState;
import wakeline.link.CallResult;
import wakeline.ui.kit.Notice;

/** Choosing the open chat's model. */
final class ModelPickerViewModel {
  /** Where the choice stands. */
  sealed interface Step {}

  record Closed() implements Step {}

  /** The number tells one wait from another with the same words. */
  record Waiting(String message, int number) implements Step {}

  record Choosing(List<LanguageModel> models) implements Step {}

  /** The picker stays open, or the rest of a typed name would go to the message box. */
  record Failed(Notice notice) implements Step {}

  record Confirming(LanguageModel model, LanguageModel.NeedsConsent consent) implements Step {}

  private final ChatActions actions;
  private final ObservableValue<ComposerState> composerState;
  private final Executor fxThread;
  private final Consumer<@Nullable Notice> showNotice;
  private final ObjectProperty<Step> step = new SimpleObjectProperty<>(new Closed());
  private int waitCount;

  ModelPickerViewModel(
      ChatActions actions,
      ObservableValue<ComposerState> composerState,
      Executor fxThread,
      Consumer<@Nullable Notice> showNotice) {
    this.actions = actions;
    this.composerState = composerState;
    this.fxThread = fxThread;
    this.showNotice = showNotice;
  }

  ObservableValue<String> chatId() {
    return composerState.map(ComposerState::chatId);
  }

  ObservableValue<Step> step() {
    return step;
  }

  boolean isCurrent(LanguageModel model) {
    return model.id().equals(composerState.getValue().model());
  }

  /** The models that have all these words, the present one first; or else the name as typed. */
  List<LanguageModel> matching(String filterText) {
    if (!(step.get() instanceof Choosing(List<LanguageModel> models))) {
      return List.of();
    }
    List<String> terms = List.of(filterText.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
    List<LanguageModel> found =
        Stream.concat(
                models.stream().filter(this::isCurrent),
                models.stream().filter(it -> !isCurrent(it)))
            .filter(
                it ->
                    terms.stream()
                        .allMatch(
                            (it.id() + " " + it.providerName()).toLowerCase(Locale.ROOT)::contains))
            .toList();
    var typed = new LanguageModel(filterText.strip(), "", "Not in the gateway's list");
    return found.isEmpty() && typed.isWellFormed() ? List.of(typed) : found;
  }

  void open() {
    Waiting waiting = beginWaiting("Asking the gateway for its models…");
    actions.models(
        composerState.getValue().chatId(),
        result ->
            fxThread.execute(
                () -> {
                  if (result instanceof CallResult.Ok(List<LanguageModel> models)) {
                    advance(waiting, new Choosing(models));
                  } else {
                    advance(
                        waiting, new Failed(FailureNotices.of(result, "list of models", "read")));
                  }
                }));
  }

  void use(LanguageModel model, String consent) {
    Waiting waiting = beginWaiting("Switching to " + model.id() + "…");
    actions.useModel(
        composerState.getValue().chatId(),
        model,
        consent,
        result -> fxThread.execute(() -> onModelChanged(waiting, model, result)));
  }

  void close() {
    step.set(new Closed());
  }

  private void onModelChanged(
      Waiting waiting, LanguageModel model, CallResult<LanguageModel.Change> result) {
    switch (result) {
      case CallResult.Ok(LanguageModel.NeedsConsent consent) ->
          advance(waiting, new Confirming(model, consent));
      case CallResult.Ok(LanguageModel.Changed changed) -> {
        advance(waiting, new Closed());
        if (!changed.warning().isEmpty()) {
          showNotice.accept(Notice.info(changed.warning()));
        }
      }
      default -> {
        Notice failure = FailureNotices.of(result, "model", "changed");
        if (waiting.equals(step.get())) {
          step.set(new Failed(failure));
        } else {
          showNotice.accept(failure);
        }
      }
    }
  }

  private Waiting beginWaiting(String message) {
    showNotice.accept(null);
    var waiting = new Waiting(message, ++waitCount);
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
