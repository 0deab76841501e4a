package wakeline.ui.chat.composer;

import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.io.File;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.Attachment;
import wakeline.ui.chat.media.Media;
import wakeline.ui.chat.media.Pixels;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Texts;

/** Shows the next message's attachments, and adds those that are chosen, pasted or dropped. */
final class AttachmentBar extends FlowPane {
  private static final double THUMBNAIL_HEIGHT = 40;

  private final AttachmentsViewModel model;
  private final Media media;
  private final Runnable focusComposer;

  AttachmentBar(AttachmentsViewModel model, Media media, Runnable focusComposer) {
    this.media = media;
    this.model = model;
    this.focusComposer = focusComposer;
    ChildLists.bind(styled(this, "actions"), model.files(), this::chip);
  }

  /** The bar joins a window only with its first file, so it cannot name the owner itself. */
  void chooseFiles(Window owner) {
    var chooser = new FileChooser();
    chooser.setTitle("Attach files");
    List<File> files = chooser.showOpenMultipleDialog(owner);
    if (files != null) {
      add(files);
    }
    focusComposer.run();
  }

  /** Returns false for text, which an office program offers along with a picture of itself. */
  boolean attachFrom(Clipboard content) {
    if (!offersAttachment(content)) {
      return false;
    }
    if (content.hasFiles() && !content.getFiles().isEmpty()) {
      add(content.getFiles());
      return true;
    }
    Image image = content.getImage();
    if (image == null || image.getPixelReader() == null) {
      return false;
    }
    model.add(
        List.of(new AttachmentsViewModel.Source("Pasted image.png", () -> Pixels.toPng(image))));
    return true;
  }

  void acceptDropsOn(Node area) {
    area.addEventFilter(
        DragEvent.DRAG_OVER,
        drag -> {
          if (offersAttachment(drag.getDragboard())) {
            drag.acceptTransferModes(TransferMode.COPY);
            drag.consume();
          }
        });
    area.addEventFilter(
        DragEvent.DRAG_DROPPED,
        drop -> {
          drop.setDropCompleted(attachFrom(drop.getDragboard()));
          drop.consume();
          focusComposer.run();
        });
  }

  private static boolean offersAttachment(Clipboard content) {
    return content.hasFiles() || (content.hasImage() && !content.hasString());
  }

  private void add(List<File> files) {
    model.addFiles(files.stream().map(File::toPath).toList());
  }

  private Node chip(Attachment file) {
    Node icon =
        file.isImage() ? media.thumbnail("", file, THUMBNAIL_HEIGHT) : Icons.of(Feather.FILE);
    var name = new Label(file.name());
    name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    var remove =
        closeButton(
            "Remove " + file.name(),
            () -> {
              model.remove(file);
              focusComposer.run();
            });
    var size = unshrinkable(label(Texts.size(file.size()), Styles.TEXT_MUTED));
    return styled(new HBox(icon, name, size, remove), "chip");
  }
}
