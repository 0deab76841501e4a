package wakeline.desktop.tray;

import java.awt.AWTException;
import java.awt.EventQueue;
import java.awt.GraphicsEnvironment;
import java.awt.Image;
import java.awt.MenuItem;
import java.awt.PopupMenu;
import java.awt.SystemTray;
import java.awt.TrayIcon;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.beans.PropertyChangeListener;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.OperatingSystem;

/**
 * Shows the icon on Windows, macOS and older X11 panels, and notifications on the first two. Its
 * state belongs to AWT's thread.
 */
final class AwtTray implements StatusIcon, Notifier {
  private static final Logger LOG = LoggerFactory.getLogger(AwtTray.class);
  private static final String PANEL = "systemTray";

  private final SystemTray tray = SystemTray.getSystemTray();
  private final List<Action> actions;
  private final Consumer<Boolean> onVisibilityChange;
  private final PopupMenu menu = new PopupMenu();
  private final TrayIcon icon = new TrayIcon(picture(Content.BLANK), "Wakeline", menu);
  private final PropertyChangeListener panelChanged = _ -> EventQueue.invokeLater(this::add);

  /** AWT does not say which notification was clicked, so a click means the newest. */
  private Runnable clickAction;

  private AwtTray(List<Action> actions, Consumer<Boolean> onVisibilityChange) {
    this.actions = actions;
    this.onVisibilityChange = onVisibilityChange;
    this.clickAction = actions.getFirst().run();
  }

  static Optional<StatusIcon> open(List<Action> actions, Consumer<Boolean> onVisibilityChange) {
    if (GraphicsEnvironment.isHeadless() || !SystemTray.isSupported()) {
      return Optional.empty();
    }
    var tray = new AwtTray(actions, onVisibilityChange);
    EventQueue.invokeLater(tray::install);
    return Optional.of(tray);
  }

  private void install() {
    icon.setImageAutoSize(true);
    icon.addActionListener(_ -> clickAction.run());
    icon.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent click) {
            // A double click raises the same event as a click on a notification.
            clickAction = actions.getFirst().run();
            // On macOS any click opens the menu.
            if (click.getButton() == MouseEvent.BUTTON1
                && OperatingSystem.current() != OperatingSystem.MAC) {
              clickAction.run();
            }
          }
        });
    tray.addPropertyChangeListener(PANEL, panelChanged);
    add();
  }

  private void add() {
    // This check comes first, because AWT takes seconds to fail on a panel that has gone.
    if (!SystemTray.isSupported()) {
      onVisibilityChange.accept(false);
      return;
    }
    try {
      tray.remove(icon);
      tray.add(icon);
      onVisibilityChange.accept(true);
    } catch (AWTException | UnsupportedOperationException e) {
      LOG.debug("The tray has gone", e);
      onVisibilityChange.accept(false);
    }
  }

  @Override
  public void show(Content content) {
    EventQueue.invokeLater(
        () -> {
          icon.setImage(picture(content));
          icon.setToolTip("Wakeline. " + String.join(". ", content.lines()));
          menu.removeAll();
          content.lines().forEach(line -> menu.add(new MenuItem(line)).setEnabled(false));
          menu.addSeparator();
          for (Action action : actions) {
            menu.add(new MenuItem(action.label())).addActionListener(_ -> action.run().run());
          }
        });
  }

  @Override
  public boolean show(Notification notification, Runnable onClick) {
    EventQueue.invokeLater(
        () -> {
          clickAction = onClick;
          icon.displayMessage(
              notification.title(),
              notification.body(),
              notification.urgent() ? TrayIcon.MessageType.WARNING : TrayIcon.MessageType.NONE);
        });
    return true;
  }

  /** AWT cannot take a notification back. */
  @Override
  public void withdraw(String subject) {}

  @Override
  public void close() {
    EventQueue.invokeLater(
        () -> {
          tray.removePropertyChangeListener(PANEL, panelChanged);
          tray.remove(icon);
        });
  }

  private Image picture(Content content) {
    int[] pixels = new int[Content.SIZE * Content.SIZE];
    content.pixels().get(0, pixels);
    var image = new BufferedImage(Content.SIZE, Content.SIZE, BufferedImage.TYPE_INT_ARGB);
    image.setRGB(0, 0, Content.SIZE, Content.SIZE, pixels, 0, Content.SIZE);
    // AWT's own scaling drops pixels. Twice the tray's size leaves enough for a dense screen.
    int size = tray.getTrayIconSize().height * 2;
    return image.getScaledInstance(size, size, Image.SCALE_SMOOTH);
  }
}
