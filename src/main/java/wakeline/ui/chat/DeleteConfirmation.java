package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatView;
import wakeline.ui.chat.composer.ComposerViewModel;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.kit.Texts;

/** Asks before chats are deleted, and names whatever unsent work would go with them. */
final class DeleteConfirmation extends VBox {
  private static final int MAX_TITLES = 5;

  private final ObservedChat chat;
  private final ComposerViewModel composer;
  private final Runnable focusComposer;
  private Set<String> selectedIds = Set.of();

  DeleteConfirmation(ObservedChat chat, ComposerViewModel composer, Runnable focusComposer) {
    this.chat = chat;
    this.composer = composer;
    this.focusComposer = focusComposer;
    getStyleClass().addAll("panel", "delete-card");
    managedProperty().bind(visibleProperty());
    setVisible(false);
    setMinHeight(USE_PREF_SIZE);
    chat.id().subscribe((_, _) -> setVisible(false));
    interceptKey(this, KeyCode.ESCAPE, this::close);
  }

  /** A question about several chats must not outlive their selection, or it would mislead. */
  void onSelectionChanged(Set<String> ids) {
    if (selectedIds.size() > 1 && !ids.equals(selectedIds)) {
      setVisible(false);
    }
    selectedIds = ids;
  }

  /** Asks about the open chat. */
  void show(boolean hasDraft) {
    ChatView target = chat.current();
    ask(
        Texts.quoted(Texts.chatTitle(target.title())),
        consequences("It is", target.outbox().size(), hasDraft ? "your draft" : ""),
        () -> delete(target));
  }

  /** Asks about several chats. */
  void show(List<ChatListState.Row> rows, Consumer<List<ChatListState.Row>> delete) {
    int unsent = rows.stream().mapToInt(ChatListState.Row::unsent).sum();
    ask(
        Texts.count(rows.size(), "chat"),
        titles(rows) + "\n" + consequences("They are", unsent, "any drafts"),
        () -> delete.accept(rows));
  }

  private void ask(String subject, String consequences, Runnable onConfirmed) {
    Button cancel = button("Cancel", this::close);
    Button delete =
        button(
            "Delete",
            () -> {
              close();
              onConfirmed.run();
            },
            Styles.DANGER);
    delete.setId("confirm-delete");
    getChildren()
        .setAll(
            text("Delete " + subject + "?", Styles.TEXT_BOLD),
            text(consequences),
            actionRow(delete, cancel));
    setVisible(true);
    cancel.requestFocus();
  }

  private static String titles(List<ChatListState.Row> rows) {
    String named =
        rows.stream()
            .limit(MAX_TITLES)
            .map(row -> Texts.quoted(Texts.chatTitle(row.title())))
            .collect(Collectors.joining(", "));
    return rows.size() > MAX_TITLES
        ? named + " and " + (rows.size() - MAX_TITLES) + " more"
        : named;
  }

  private static String consequences(String subjectAndVerb, int unsent, String drafts) {
    List<String> lost = new ArrayList<>();
    if (unsent > 0) {
      lost.add(Texts.count(unsent, "unsent message"));
    }
    if (!drafts.isEmpty()) {
      lost.add(drafts);
    }
    return subjectAndVerb
        + " deleted permanently, on the gateway and on this computer"
        + (lost.isEmpty() ? "." : ", along with " + String.join(" and ", lost) + ".");
  }

  private void delete(ChatView target) {
    chat.actions()
        .delete(
            target.id(),
            target.outbox().size(),
            chat.bridge().onFxThread(result -> composer.showFailure(result, "chat", "deleted")));
  }

  private void close() {
    focusComposer.run();
    setVisible(false);
  }
}
