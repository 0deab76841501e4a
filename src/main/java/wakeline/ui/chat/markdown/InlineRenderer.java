package wakeline.ui.chat.markdown;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.TextSpan;
import wakeline.ui.chat.line.TextSpan.Style;

/**
 * Renders the text of a Markdown block. HTML stays text, and an image from the web becomes a link,
 * since loading it could leak the chat.
 */
final class InlineRenderer {
  private static final Set<String> SCHEMES = Set.of("http", "https", "mailto");

  /** The spans of each line, and the paths of the files that they name. */
  record Rendered(List<List<Span>> lines, Set<String> files) {}

  private final List<List<Span>> lines = new ArrayList<>();
  private final Set<String> files = new LinkedHashSet<>();

  private InlineRenderer() {
    lines.add(new ArrayList<>());
  }

  /** As in any chat, a line break in the source ends a line. */
  static Rendered render(Node block) {
    var renderer = new InlineRenderer();
    renderer.children(block, TextSpan.NONE);
    return new Rendered(renderer.lines, renderer.files);
  }

  private void children(Node parent, TextSpan template) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      Optional<String> file = FileReferences.pathOf(node);
      file.ifPresent(files::add);
      switch (node) {
        case MathExtension.InlineFormula it ->
            lines.getLast().add(new Span.Formula(it.getLiteral(), it.display));
        case Image _ when file.isPresent() -> {}
        case Link _ when file.isPresent() -> children(node, template);
        case Text text -> add(template.withText(text.getLiteral()));
        case Code code -> add(withStyle(template, Style.LITERAL).withText(code.getLiteral()));
        case HtmlInline html when html.getLiteral().matches("(?i)<br ?/?>") ->
            lines.add(new ArrayList<>());
        case HtmlInline html -> add(template.withText(html.getLiteral()));
        case SoftLineBreak _, HardLineBreak _ -> lines.add(new ArrayList<>());
        case Emphasis _ -> children(node, withStyle(template, Style.EMPHASIS));
        case StrongEmphasis _ -> children(node, withStyle(template, Style.STRONG));
        case Strikethrough _ -> children(node, withStyle(template, Style.STRUCK));
        case Link link -> link(link, "", link.getDestination(), template);
        case Image image ->
            link(
                image,
                image instanceof FileReferences.Tag ? "" : "Image: ",
                image.getDestination(),
                template);
        default -> children(node, template);
      }
    }
  }

  /** An address that may not be opened is spelled out, so that nothing of the reply is hidden. */
  private void link(Node link, String label, String destination, TextSpan template) {
    URI address = openable(destination);
    var linked = new TextSpan("", template.styles(), address);
    add(linked.withText(label));
    children(link, linked);
    if (link.getFirstChild() == null) {
      add(linked.withText(destination));
    } else if (address == null && !destination.isEmpty() && !destination.startsWith("data:")) {
      add(withStyle(template, Style.MUTED).withText(" (" + destination + ")"));
    }
  }

  private static @Nullable URI openable(String destination) {
    try {
      var address = new URI(destination.replace(" ", "%20").replace("|", "%7C"));
      String scheme = String.valueOf(address.getScheme()).toLowerCase(Locale.ROOT);
      return SCHEMES.contains(scheme) ? address : null;
    } catch (URISyntaxException _) {
      return null;
    }
  }

  private static TextSpan withStyle(TextSpan template, Style spanStyle) {
    Set<Style> styles = EnumSet.of(spanStyle);
    styles.addAll(template.styles());
    return new TextSpan("", styles, template.link());
  }

  private void add(TextSpan span) {
    if (!span.text().isEmpty()) {
      lines.getLast().add(span);
    }
  }
}
