package wakeline.ui.chat.composer;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import wakeline.chat.model.LanguageModel;
import wakeline.link.CallResult;
import wakeline.ui.kit.Notice;

/** Loads the gateway's models, and changes the model of the open chat. */
final class ModelPickerViewModel {
  sealed interface Step {}

  record Closed() implements Step {}

  /** The number tells apart two waits with the same message. */
  record Waiting(String message, int number) implements Step {}

  record Choosing(List<LanguageModel> models) implements Step {}

  /** The picker stays open, or the rest of a typed name would go to the message box. */
  record Failed(Notice notice) implements Step {}

  record Confirming(LanguageModel model, LanguageModel.NeedsConsent consent) implements Step {}

  private final ObservedChat chat;
  private final ComposerViewModel composer;
  private final ObjectProperty<Step> step = new SimpleObjectProperty<>(new Closed());
  private int waitCount;

  ModelPickerViewModel(ObservedChat chat, ComposerViewModel composer) {
    this.chat = chat;
    this.composer = composer;
  }

  ObservableValue<Step> step() {
    return step;
  }

  boolean isCurrent(LanguageModel model) {
    return model.id().equals(chat.composerState().getValue().settings().model());
  }

  /** Returns the models that match every word, the current one first, or else the typed name. */
  List<LanguageModel> matching(String filterText) {
    if (!(step.get() instanceof Choosing(List<LanguageModel> models))) {
      return List.of();
    }
    List<String> terms = List.of(filterText.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
    List<LanguageModel> found =
        models.stream()
            .filter(it -> containsAll(it.id() + " " + it.providerName(), terms))
            .sorted(Comparator.comparing(it -> !isCurrent(it)))
            .toList();
    var typed = new LanguageModel(filterText.strip(), "", "Not in the gateway's list");
    return found.isEmpty() && typed.isWellFormed() ? List.of(typed) : found;
  }

  private static boolean containsAll(String text, List<String> terms) {
    return terms.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
  }

  void open() {
    Waiting waiting = beginWaiting("Asking the gateway for its models…");
    chat.actions()
        .models(chatId(), chat.bridge().onFxThread(result -> advance(waiting, listed(result))));
  }

  private static Step listed(CallResult<List<LanguageModel>> result) {
    return result instanceof CallResult.Ok(List<LanguageModel> models)
        ? new Choosing(models)
        : new Failed(FailureNotices.of(result, "list of models", "read"));
  }

  void use(LanguageModel model, String consent) {
    Waiting waiting = beginWaiting("Switching to " + model.id() + "…");
    chat.actions()
        .useModel(
            chatId(),
            model,
            consent,
            chat.bridge().onFxThread(result -> onModelChanged(waiting, model, result)));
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
          composer.showNotice(Notice.info(changed.warning()));
        }
      }
      default -> {
        Notice failure = FailureNotices.of(result, "model", "changed");
        if (waiting.equals(step.get())) {
          step.set(new Failed(failure));
        } else {
          composer.showNotice(failure);
        }
      }
    }
  }

  private String chatId() {
    return chat.composerState().getValue().chatId();
  }

  private Waiting beginWaiting(String message) {
    composer.showNotice(null);
    var waiting = new Waiting(message, ++waitCount);
    step.set(waiting);
    return waiting;
  }

  /** Ignores a result that arrives after the user has moved on. */
  private void advance(Waiting from, Step to) {
    if (from.equals(step.get())) {
      step.set(to);
    }
  }
}
