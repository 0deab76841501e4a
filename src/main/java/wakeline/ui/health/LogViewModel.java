package wakeline.ui.health;

import java.util.List;
import java.util.regex.Pattern;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.health.log.LogFollower;
import wakeline.health.log.LogSource;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.Tone;

/** Holds the choice of log and the search text. Nothing is read while the page is out of view. */
final class LogViewModel {
  private static final Pattern ERROR = Pattern.compile("^.{0,40}\\b(ERROR|CRITICAL|FATAL)\\b");
  private static final Pattern WARNING = Pattern.compile("^.{0,40}\\bWARN(ING)?\\b");

  private final LogFollower follower;
  private final StringProperty name;
  private final StringProperty search = new SimpleStringProperty("");
  private final BooleanProperty follow = new SimpleBooleanProperty(true);
  private final ObservableValue<LogFollower.Page> page;
  private boolean inView;

  LogViewModel(LogFollower follower, FxBridge bridge) {
    this.follower = follower;
    name = new SimpleStringProperty(follower.names().getFirst());
    page = bridge.observe(follower.page());
    name.subscribe((_, _) -> reload());
    search.subscribe((_, _) -> reload());
    follow.subscribe((_, on) -> readOrPause(on));
  }

  List<String> names() {
    return follower.names();
  }

  StringProperty name() {
    return name;
  }

  StringProperty search() {
    return search;
  }

  BooleanProperty follow() {
    return follow;
  }

  ObservableValue<List<String>> lines() {
    return page.map(LogFollower.Page::lines);
  }

  ObservableValue<@Nullable Notice> error() {
    return page.map(it -> it.error().map(Notice::bad).orElse(null));
  }

  /** Returns how many lines there are, or why there are none. */
  ObservableValue<String> summary() {
    return page.map(LogViewModel::summary);
  }

  void setInView(boolean inView) {
    this.inView = inView;
    reload();
  }

  static Tone tone(String line) {
    if (ERROR.matcher(line).find()) {
      return Tone.BAD;
    }
    return WARNING.matcher(line).find() ? Tone.WARN : Tone.INFO;
  }

  private void reload() {
    readOrPause(true);
  }

  private void readOrPause(boolean read) {
    if (inView && read) {
      follower.show(name.get(), search.get().strip(), follow.get());
    } else {
      follower.pause();
    }
  }

  private static String summary(LogFollower.Page page) {
    int lines = page.lines().size();
    if (page.loading()) {
      return "Reading the log.";
    }
    if (page.error().isPresent()) {
      return lines == 0 ? "The log cannot be read." : "These lines are from an earlier read.";
    }
    if (lines == 0) {
      return page.search().isEmpty() ? "This log is empty." : "No recent line matches.";
    }
    return (lines >= LogSource.MAX_LINES ? "The last " : "")
        + Texts.count(lines, page.search().isEmpty() ? "line" : "matching line");
  }
}
