package wakeline.ui.fxinternals;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.font.FontConfigManager;
import com.sun.javafx.font.FontConfigManager.FcCompFont;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class FontPreloaderTest {
  @Test
  void itFindsWhatJavaFxFindsButForTheUnusedFallbacks() throws Exception {
    List<FcCompFont> ours = FontPreloader.find();
    FontConfigManager.getFontConfigFont("System", false, false);
    var theirs = (FcCompFont[]) FontPreloader.field("fontConfigFonts").get(null);

    for (int i = 0; i < theirs.length; i++) {
      assertThat(describe(ours.get(i))).isEqualTo(describe(theirs[i]));
      if (theirs[i].fcFamily.equals("sans")) {
        assertThat(FontConfigManager.getFileNames(ours.get(i), false))
            .isNotEmpty()
            .isEqualTo(FontConfigManager.getFileNames(theirs[i], false));
      }
    }
    assertThat(ours.subList(4, 12)).allSatisfy(font -> assertThat(font.allFonts).isNullOrEmpty());
    assertThat(FontPreloader.field("defaultFontFile").get(null))
        .isEqualTo(ours.getFirst().firstFont.fontFile);
  }

  private static List<Object> describe(FcCompFont font) {
    return List.of(
        font.fcName, font.fcFamily, font.style, font.firstFont.fullName, font.firstFont.fontFile);
  }
}
