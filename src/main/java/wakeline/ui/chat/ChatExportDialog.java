package wakeline.ui.chat;

import java.io.File;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import wakeline.chat.archive.ChatArchive;
import wakeline.store.StoreResult;
import wakeline.ui.kit.Notice;

/** Asks where a chat should be saved as Markdown, and saves it. */
final class ChatExportDialog {
  /** In characters of up to four bytes, within every file system's 255. */
  private static final int MAX_NAME_LENGTH = 60;

  private ChatExportDialog() {}

  /** Tells how it went on the FX thread, unless the user cancels. */
  static void show(
      Window owner,
      ChatArchive archive,
      String chatId,
      String title,
      Executor fxThread,
      Consumer<Notice> onResult) {
    var chooser = new FileChooser();
    chooser.setTitle("Export chat");
    var home = new File(System.getProperty("user.home"));
    chooser.setInitialDirectory(home.isDirectory() ? home : null);
    chooser.setInitialFileName(fileName(title));
    chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("Markdown", "*.md"));
    File file = chooser.showSaveDialog(owner);
    if (file != null) {
      archive.export(
          chatId,
          title,
          file.toPath(),
          saved -> fxThread.execute(() -> onResult.accept(notice(saved))));
    }
  }

  /** The title, less what some file system would refuse. */
  static String fileName(String title) {
    String name = title.replaceAll("[\\p{Cntrl}\\s/\\\\:*?\"<>|.]+", " ").strip();
    int length = Math.min(MAX_NAME_LENGTH, name.codePointCount(0, name.length()));
    return (name.isEmpty() ? "Chat" : name.substring(0, name.offsetByCodePoints(0, length)).strip())
        + ".md";
  }

  private static Notice notice(StoreResult<Path> saved) {
    return switch (saved) {
      case StoreResult.Done(Path file) -> Notice.good("The chat was saved as " + file + ".");
      case StoreResult.Failed(String reason) -> Notice.bad(reason);
    };
  }
}
