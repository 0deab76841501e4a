package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.chooseSaveFile;

import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.stage.FileChooser.ExtensionFilter;
import javafx.stage.Window;
import wakeline.store.StoreResult;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;

/** Asks where a chat should be saved as Markdown, and saves it. */
final class ChatExportDialog {
  /** A character takes up to four bytes, and file systems allow 255 bytes in a name. */
  private static final int MAX_NAME_LENGTH = 60;

  private ChatExportDialog() {}

  /** Reports the result on the FX thread, unless the user cancels. */
  static void show(Window owner, ObservedChat chat, Consumer<Notice> onResult) {
    String chatId = chat.current().id();
    String title = Texts.chatTitle(chat.current().title());
    Path home = Path.of(System.getProperty("user.home"));
    Consumer<StoreResult<Path>> onSaved =
        chat.bridge().onFxThread(saved -> onResult.accept(notice(saved)));
    chooseSaveFile(
            owner, "Export chat", home, fileName(title), new ExtensionFilter("Markdown", "*.md"))
        .ifPresent(file -> chat.service().archive().export(chatId, title, file, onSaved));
  }

  /** Returns the title without the characters that some file system would refuse. */
  static String fileName(String title) {
    String name = title.replaceAll("[\\p{Cntrl}\\s/\\\\:*?\"<>|.]+", " ").strip();
    return (name.isEmpty() ? "Chat" : Texts.truncate(name, MAX_NAME_LENGTH).strip()) + ".md";
  }

  private static Notice notice(StoreResult<Path> saved) {
    return switch (saved) {
      case StoreResult.Done(Path file) -> Notice.good("The chat was saved as " + file + ".");
      case StoreResult.Failed(String reason) -> Notice.bad(reason);
    };
  }
}
