package wakeline.ui.chat.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.testfx.api.FxToolkit;
import wakeline.io.UserFacingException;
import wakeline.ui.chat.line.Span;

class BitmapsTest {
  @BeforeAll
  static void startJavaFx() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
  }

  private static byte[] picture(String format, int width, int height) throws IOException {
    var bytes = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB), format, bytes);
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "gif", "bmp"})
  void aLargePictureIsScaledDownAndASmallOneIsNot(String format) throws IOException {
    Bitmap large = PictureDecoder.decode(picture(format, 800, 400), 200, 200);
    assertThat(
            List.of(
                large.width(),
                large.height(),
                (int) large.image().getWidth(),
                (int) large.image().getHeight()))
        .containsExactly(800, 400, 200, 100);
    assertThat(PictureDecoder.decode(picture(format, 20, 10), 200, 200).image().getWidth())
        .isEqualTo(20);
  }

  @Test
  void webpIsRead() throws IOException {
    byte[] webp =
        Base64.getDecoder()
            .decode(
                "UklGRjwAAABXRUJQVlA4IDAAAADQAQCdASoIAAYAAgA0JaACdLoB+AADsAD+8MQL/yC5YXXI1/8gP+QH/ID/+PIAAAA=");
    assertThat(PictureDecoder.decode(webp, 100, 100).width()).isEqualTo(8);
  }

  @Test
  void aPhotoThatIsMarkedAsTurnedStandsUpright() throws IOException {
    byte[] jpeg = picture("jpeg", 40, 20);
    byte[] exif =
        HexFormat.of()
            .parseHex("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000");
    int afterJfif = 20;
    byte[] turned =
        ByteBuffer.allocate(jpeg.length + exif.length)
            .put(jpeg, 0, afterJfif)
            .put(exif)
            .put(jpeg, afterJfif, jpeg.length - afterJfif)
            .array();
    Bitmap bitmap = PictureDecoder.decode(turned, 100, 100);
    assertThat(List.of(bitmap.width(), bitmap.height())).containsExactly(20, 40);
  }

  @Test
  void aPictureThatWouldInflateToGigabytesIsRefusedByItsHeader() throws IOException {
    byte[] bomb = picture("png", 1, 1);
    ByteBuffer.wrap(bomb).putInt(16, 29_000).putInt(20, 29_000);
    assertThatThrownBy(() -> PictureDecoder.decode(bomb, 100, 100))
        .hasMessageContaining("too large to show: 29000 × 29000");
  }

  @Test
  void whatIsNoPictureSaysSo() throws IOException {
    for (byte[] content :
        List.of(
            new byte[0],
            "<html>".getBytes(StandardCharsets.UTF_8),
            Arrays.copyOf(picture("png", 99, 99), 50))) {
      assertThatThrownBy(() -> PictureDecoder.decode(content, 100, 100))
          .hasMessageContaining("not a picture");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\frac{\\alpha}{2} \\le \\sum_{i=1}^n x_i",
        "\\begin{pmatrix} a & b \\\\ c & d \\end{pmatrix}",
        "\\begin{aligned} a &= b \\\\ &= \\text{c} \\end{aligned}",
        "\\mathbb{R} \\operatorname{tr} \\boxed{1}",
        "\\begin{align*} a &\\coloneqq \\lvert b \\rvert \\\\ &= \\left\\lVert c \\right\\rVert \\end{align*}",
        "\\begin{equation} a = b \\end{equation}"
      })
  void commonFormulasAreTypeset(String latex) throws IOException {
    Bitmap formula = FormulaTypesetter.typeset(new Span.Formula(latex, true), 20);
    assertThat(formula.width()).isGreaterThan(20);
    assertThat(formula.baseline()).isBetween(1.0, (double) formula.height());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\includegraphics{a.png}",
        "\\newcommand{\\a}{\\a}\\a",
        "\\rule{900cm}{900cm}",
        "\\begin{array}{*{999999999}{c}}a\\end{array}",
        "\\nosuchcommand",
        "a^b^c \\right)"
      })
  void aHostileOrBrokenFormulaIsRefused(String latex) {
    assertThatThrownBy(() -> FormulaTypesetter.typeset(new Span.Formula(latex, true), 20))
        .isInstanceOf(UserFacingException.class);
  }
}
