package wakeline.ui.watchdog;

import static wakeline.ui.kit.Layouts.paneHeading;
import static wakeline.ui.kit.Layouts.scrollingPage;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.SettingsSection;

/** Edits a product's watchdog settings, one section at a time. */
public final class WatchdogPane extends BorderPane {
  /** A shorter pane cannot show a section's chart and its last field together. */
  private static final int SHORT_PANE_HEIGHT = 600;

  private final WatchdogViewModel model;
  private final ObjectProperty<SectionViewModel> shownSection = new SimpleObjectProperty<>();
  private final ToggleGroup tabs = new ToggleGroup();
  private final Map<SectionViewModel, SectionView> built = new HashMap<>();
  private final VBox page = new VBox();
  private final StackPane shown = new StackPane();
  private final ScrollPane scroll = scrollingPage(page);

  public WatchdogPane(WatchdogViewModel model, RestartNotices notices) {
    this(model, notices.statusLine(model));
  }

  WatchdogPane(WatchdogViewModel model, Node statusLine) {
    this.model = model;
    addStylesheet(styled(this, "watchdog-pane"), WatchdogPane.class, "watchdog.css");

    page.getChildren()
        .addAll(heading(), banner(model.readError(), smallButton("Try again", model::refresh)));
    var tabRow = styled(new FlowPane(), "section-tabs");
    model.sections().forEach(section -> tabRow.getChildren().add(tab(section)));
    if (model.sections().size() > 1) {
      page.getChildren().add(tabRow);
    }
    page.getChildren().add(shown);

    setCenter(scroll);
    setBottom(SaveBar.create(model, statusLine, timelineWhileEditing()));
    show(model.sections().getFirst());
  }

  public void refresh() {
    model.refresh();
  }

  /**
   * Shows the section that holds this key, and focuses its input. Any other key shows the first.
   */
  public void reveal(String dottedKey) {
    SettingsCatalogue catalogue = model.catalogue();
    Optional<Setting> setting = catalogue.find(dottedKey);
    int index = setting.map(catalogue::sectionOf).map(catalogue.sections()::indexOf).orElse(0);
    SectionView view = show(model.sections().get(index));
    // Scrolling to a row needs to know where it is.
    applyCss();
    layout();
    setting.ifPresent(view::focus);
  }

  /** Repeats the chart beside Save, where it stays in view as the values change. */
  private Node timelineWhileEditing() {
    var holder = new VBox();
    shownSection
        .flatMap(SectionViewModel::forecast)
        .map(forecast -> forecast.timeline().map(TimelineChart::compact).stream().toList())
        .orElse(List.of())
        .subscribe(charts -> holder.getChildren().setAll(charts));
    return shownWhen(
        model
            .cannotDiscard()
            .not()
            .and(heightProperty().lessThan(SHORT_PANE_HEIGHT))
            .and(Bindings.isNotEmpty(holder.getChildren())),
        holder);
  }

  private SectionView show(SectionViewModel section) {
    shownSection.set(section);
    tabs.selectToggle(tabs.getToggles().get(model.sections().indexOf(section)));
    SectionView view = built.computeIfAbsent(section, this::build);
    shown.getChildren().setAll(view);
    return view;
  }

  private SectionView build(SectionViewModel section) {
    var view = new SectionView(section, model.saving(), model::save);
    // Tab can reach a field that a short window has scrolled out of view.
    for (Node row : view.lookupAll(".setting")) {
      row.focusWithinProperty().subscribe(focused -> scrollTo(row, focused));
      // A warning that appears above the row, or a diff below it, can also push it out of view.
      InvalidationListener keepInView = _ -> scrollTo(row, row.isFocusWithin());
      scroll.heightProperty().addListener(keepInView);
      row.getParent().layoutYProperty().addListener(keepInView);
    }
    return view;
  }

  private void scrollTo(Node row, boolean focused) {
    Node content = scroll.getContent();
    double viewport = scroll.getHeight();
    double slack = content.getLayoutBounds().getHeight() - viewport;
    if (focused && viewport > 0 && slack > 0) {
      var bounds = content.sceneToLocal(row.localToScene(row.getLayoutBounds()));
      double top = Math.max(scroll.getVvalue() * slack, bounds.getMaxY() - viewport);
      scroll.setVvalue(Math.min(top, bounds.getMinY()) / slack);
    }
  }

  private Node heading() {
    Label source = optionalText(model.source(), Styles.TEXT_MUTED);
    return paneHeading("Watchdog", source);
  }

  private ToggleButton tab(SectionViewModel draft) {
    SettingsSection section = draft.section();
    var tab = new ToggleButton(section.name());
    tab.setToggleGroup(tabs);
    tab.setContentDisplay(ContentDisplay.RIGHT);
    tab.setOnAction(_ -> show(draft));
    draft.status().subscribe(status -> showStatus(tab, section, status));
    return tab;
  }

  private static void showStatus(
      ToggleButton tab, SettingsSection section, SectionViewModel.Status status) {
    tab.setGraphic(
        switch (status) {
          case NONE -> null;
          case EDITED -> Icons.of(Feather.EDIT_2);
          case SURPRISING -> Icons.of(Tone.WARN.icon());
          case INVALID -> Icons.of(Tone.BAD.icon());
        });
    tab.setAccessibleHelp(
        status == SectionViewModel.Status.NONE
            ? section.title()
            : "A value here is " + status.name().toLowerCase(Locale.ROOT) + ".");
  }
}
