package wakeline.ui.health;

import static wakeline.ui.kit.Layouts.page;
import static wakeline.ui.kit.Layouts.scrollingPage;
import static wakeline.ui.kit.Widgets.styled;

import java.util.Locale;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import wakeline.ui.kit.Icons;

/** The pane's tabs. Each page is built when it is first chosen. */
final class HealthTabs extends TabPane {

  /** This is a page's margin. */
  private static final int HEADER_INSET = 32;

  HealthTabs() {
    setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
    setAccessibleText("Health pages");
  }

  /**
   * Starts the tabs where the heading's text starts. Each page still scrolls at the pane's edge.
   */
  void alignWith(Region heading) {
    // An inline style would restyle the tabs in mid-layout, and they would lose their height.
    ObservableValue<Insets> padding =
        heading.layoutXProperty().map(x -> new Insets(0, 0, 0, x.intValue() + HEADER_INSET));
    skinProperty()
        .subscribe((_, _) -> ((Region) lookup(".tab-header-area")).paddingProperty().bind(padding));
  }

  /** Adds a page that is as tall as its content, and scrolls. */
  Tab addScrolling(String name, Supplier<Region> content) {
    return add(name, () -> scrollingPage(content.get()));
  }

  /** Adds a page that is as tall as the pane. */
  Tab addFilling(String name, Supplier<Region> content) {
    return add(name, () -> page(styled(content.get(), "filling")));
  }

  /** Puts a warning icon on the tab while its page needs attention. */
  static void showWarningWhen(Tab tab, ObservableValue<Boolean> needsAttention) {
    var icon = styled(Icons.of(Feather.ALERT_TRIANGLE), "trouble");
    tab.graphicProperty().bind(needsAttention.map(it -> it ? icon : null));
  }

  private Tab add(String name, Supplier<Node> page) {
    var tab = new Tab(name);
    tab.setId("health-" + name.toLowerCase(Locale.ROOT));
    tab.selectedProperty()
        .subscribe(
            selected -> {
              if (selected && tab.getContent() == null) {
                tab.setContent(page.get());
              }
            });
    getTabs().add(tab);
    return tab;
  }
}
