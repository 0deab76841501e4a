# The .msi, which installs for one user and is not signed. jpackage needs the WiX toolset for it.
# shellcheck shell=bash disable=SC2154 # `build` sets the variables.

# A later .msi replaces an earlier one only while this stays the same.
upgrade_code=e3fdb0da-e4ed-419e-9949-75bcd9556a18

# A Windows program has a console always or never, so the commands get a launcher of their own.
wakeline_image Wakeline --app-version "$version" --icon icons/wakeline.ico \
  --add-launcher wakeline-cli=installer/windows/console.properties
jpackage --type msi --app-image "$image" --name Wakeline --app-version "$version" \
  --vendor Wakeline --dest "$work" --win-upgrade-uuid "$upgrade_code" \
  --win-per-user-install --win-menu --win-menu-group Wakeline \
  --install-dir 'Programs\Wakeline'
mv "$work/Wakeline-$version.msi" "$dist/wakeline-$version-windows-$(uname -m).msi"
