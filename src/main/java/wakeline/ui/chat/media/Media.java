package wakeline.ui.chat.media;

import static wakeline.ui.kit.Interactions.chooseSaveFile;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.beans.value.ObservableDoubleValue;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Dimension2D;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Region;
import javafx.stage.FileChooser.ExtensionFilter;
import javafx.stage.Screen;
import javafx.stage.Window;
import wakeline.chat.ChatActions;
import wakeline.chat.model.Attachment;
import wakeline.chat.view.ComposerState;
import wakeline.desktop.Browser;
import wakeline.download.DownloadService;
import wakeline.download.DownloadState;
import wakeline.download.RemoteFile;
import wakeline.io.UserFacingException;
import wakeline.loop.Cancellable;
import wakeline.store.StoreResult;
import wakeline.ui.chat.line.Span;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;

/** Creates the nodes of one connection's pictures, files and formulas, and acts on their files. */
public final class Media {
  private final DownloadService downloads;
  private final ChatActions chats;
  private final ObservableValue<ComposerState> openChat;
  private final FxBridge bridge;
  private final Consumer<Notice> onNotice;
  private final BitmapLoader bitmaps;

  /**
   * Remembers each picture's size, so that its line keeps its height when it comes back into view.
   */
  private final Map<Object, Dimension2D> sizes = new HashMap<>();

  public Media(
      DownloadService downloads,
      ChatActions chats,
      ObservableValue<ComposerState> openChat,
      FxBridge bridge,
      Consumer<Notice> onNotice) {
    this.downloads = downloads;
    this.chats = chats;
    this.openChat = openChat;
    this.bridge = bridge;
    this.onNotice = onNotice;
    this.bitmaps = new BitmapLoader(bridge);
    openChat
        .map(ComposerState::chatId)
        .subscribe(
            (_, _) -> {
              bitmaps.clear();
              sizes.clear();
            });
  }

  public Node formula(Span.Formula formula, ObservableDoubleValue lineWidth) {
    return new FormulaView(formula, bitmaps, lineWidth);
  }

  /** Returns a picture if the file is one that can be shown, and otherwise a card. */
  public Region file(String chatId, Span.File span) {
    return span.version()
        .<Region>map(
            version ->
                new FileView(
                    this,
                    () ->
                        new RemoteFile(
                            chatId, span.path(), version, openChat.getValue().settings().folder())))
        .orElseGet(() -> FileCard.pending(RemoteFile.uploaded(chatId, span.path())));
  }

  /** Returns a small copy of a picture that the user has attached, sent or not. */
  public Node thumbnail(String chatId, Attachment picture, double height) {
    return new ThumbnailView(this, chatId, picture, height);
  }

  /** Follows the open chat's folder, which a relative path needs. */
  ObservableValue<String> folder() {
    return openChat.map(it -> it.settings().folder());
  }

  /** Returns the most pixels that any screen has for a unit of length. */
  static double outputScale() {
    return Screen.getScreens().stream().mapToDouble(Screen::getOutputScaleX).max().orElse(1);
  }

  DownloadService downloads() {
    return downloads;
  }

  BitmapLoader bitmaps() {
    return bitmaps;
  }

  Map<Object, Dimension2D> sizes() {
    return sizes;
  }

  Cancellable watch(RemoteFile file, Consumer<DownloadState> listener) {
    var watching = new AtomicBoolean(true);
    Cancellable watch =
        downloads.watch(
            file,
            bridge.onFxThread(
                state -> {
                  if (watching.get()) {
                    listener.accept(state);
                  }
                }));
    return () -> {
      watching.set(false);
      watch.cancel();
    };
  }

  /** Reads an unsent attachment. It blocks. */
  byte[] contentOf(Attachment file) throws IOException {
    var read = new CompletableFuture<StoreResult<byte[]>>();
    chats.readAttachment(file, read::complete);
    return switch (read.completeOnTimeout(
            new StoreResult.Failed<>("The picture was not read."), 1, TimeUnit.MINUTES)
        .join()) {
      case StoreResult.Ok(byte[] content) -> content;
      case StoreResult.Failed(String reason) -> throw new UserFacingException(reason);
    };
  }

  /** The system's own dialog asks before it replaces a file. */
  void save(RemoteFile file, Window owner) {
    Path folder = Path.of(System.getProperty("user.home"), "Downloads");
    chooseSaveFile(owner, "Save file", folder, file.name(), new ExtensionFilter("All files", "*"))
        .ifPresent(
            target ->
                downloads.save(
                    file,
                    target,
                    bridge.onFxThread(
                        error ->
                            error.ifPresent(
                                reason ->
                                    onNotice.accept(
                                        Notice.warn(
                                            "“" + file.name() + "” was not saved. " + reason))))));
  }

  /** Opens the folder, and never the file, which the agent may have made a program. */
  void showInFolder(Path saved) {
    try {
      Browser.showFolder(Objects.requireNonNull(saved.toAbsolutePath().getParent()));
    } catch (IOException _) {
      onNotice.accept(Notice.warn("No file manager could be started. The file is " + saved));
    }
  }

  void copyPicture(PictureSource picture) {
    bitmaps.loadOnce(
        picture::fullSize,
        bitmap ->
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.IMAGE, bitmap.image())),
        reason -> onNotice.accept(Notice.warn("The picture was not copied. " + reason)));
  }
}
