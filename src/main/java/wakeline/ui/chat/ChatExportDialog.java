package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.chooseSaveFile;

import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.stage.FileChooser.ExtensionFilter;
import javafx.stage.Window;
import wakeline.chat.ChatService;
import wakeline.chat.view.Wait;
import wakeline.chat.view.WaitText;
import wakeline.io.CodePoints;
import wakeline.store.StoreResult;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;

/** Asks where a chat should be saved as Markdown, and saves it. */
final class ChatExportDialog {
  /** A character takes up to four bytes, and file systems allow 255 bytes in a name. */
  private static final int MAX_NAME_LENGTH = 60;

  private ChatExportDialog() {}

  /** Reports the progress and the result on the FX thread, unless the user cancels. */
  static void show(Window owner, ObservedChat chat, Consumer<Notice> onNotice) {
    String chatId = chat.current().id();
    String title = Texts.chatTitle(chat.current().title());
    Path home = Path.of(System.getProperty("user.home"));
    chooseSaveFile(
            owner, "Export chat", home, fileName(title), new ExtensionFilter("Markdown", "*.md"))
        .ifPresent(
            file ->
                export(chat.service(), chatId, title, file, chat.bridge().onFxThread(onNotice)));
  }

  /** Fetches what this computer lacks of the chat. If that fails, it saves what is here. */
  static void export(
      ChatService chats, String chatId, String title, Path file, Consumer<Notice> onNotice) {
    IntConsumer onRows =
        rows -> {
          var wait = new Wait(Wait.Reason.OLDER_ROWS, 0, rows);
          onNotice.accept(Notice.info("Exporting. " + WaitText.of(wait) + "."));
        };
    onRows.accept(0);
    chats.readWholeHistory(
        chatId,
        onRows,
        fetched ->
            chats
                .archive()
                .export(chatId, title, file, saved -> onNotice.accept(notice(fetched, saved))));
  }

  /** Returns the title without the characters that some file system would refuse. */
  static String fileName(String title) {
    String name = title.replaceAll("[\\p{Cntrl}\\s/\\\\:*?\"<>|.]+", " ").strip();
    return (name.isEmpty() ? "Chat" : CodePoints.truncate(name, MAX_NAME_LENGTH).strip()) + ".md";
  }

  private static Notice notice(StoreResult<?> fetched, StoreResult<Path> saved) {
    return switch (saved) {
      case StoreResult.Ok(Path file) when fetched instanceof StoreResult.Failed(String reason) ->
          Notice.warn(
              "This computer's copy of the chat was saved as %s, and may lack messages. %s"
                  .formatted(file, reason));
      case StoreResult.Ok(Path file) -> Notice.good("The chat was saved as " + file + ".");
      case StoreResult.Failed(String reason) -> Notice.bad(reason);
    };
  }
}
