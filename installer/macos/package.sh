# The .dmg. docs/installing.md lists the variables that have it signed and notarised.
# shellcheck shell=bash disable=SC2154 # `build` sets the variables.

# macOS refuses a version that starts with 0, so there the major version is one higher.
bundle_version=$((${version%%.*} + 1)).${version#*.}
dmg=$dist/wakeline-$version-macos-$(uname -m).dmg

sign() {
  codesign --force --timestamp --options runtime --sign "$MACOS_SIGNING_IDENTITY" \
    --entitlements installer/macos/entitlements.plist "$1"
}

# From the inside out, since a bundle's seal covers the signatures within it.
sign_image() {
  local file
  while IFS= read -r -d '' file; do
    if [[ $file != "$launcher" && $(file -b "$file") == Mach-O* ]]; then
      sign "$file"
    fi
  done < <(find "$image" -type f -print0)
  sign "$image/Contents/runtime"
  sign "$image"
}

notarise() {
  local result
  result=$(xcrun notarytool submit "$dmg" --wait --key "$MACOS_NOTARY_KEY_FILE" \
    --key-id "$MACOS_NOTARY_KEY_ID" --issuer "$MACOS_NOTARY_ISSUER")
  # It exits 0 after a rejection too.
  [[ $result == *"status: Accepted"* ]] || fail "Apple did not notarise the app: $result"
  xcrun stapler staple "$dmg"
}

wakeline_image Wakeline --app-version "$bundle_version" --icon icons/wakeline.icns \
  --mac-package-identifier app.wakeline
# From macOS 15 the user is asked, with this sentence, before an app may reach the local network.
plutil -replace NSLocalNetworkUsageDescription \
  -string "Wakeline connects to your Hermes gateway, which may be on this network." \
  "$image/Contents/Info.plist"

if [[ -n ${MACOS_SIGNING_IDENTITY:-} ]]; then
  sign_image
else
  # The class cache has broken the ad hoc seal, and Apple silicon calls such a bundle damaged.
  codesign --force --deep --sign - "$image"
fi

# Unlike jpackage's own copy, ditto keeps the jars' times, which the class cache depends on.
ditto "$image" "$work/dmg/Wakeline.app"
ln -s /Applications "$work/dmg/Applications"
hdiutil create -volname Wakeline -srcfolder "$work/dmg" -fs HFS+ -format ULFO "$dmg"

if [[ -n ${MACOS_SIGNING_IDENTITY:-} ]]; then
  codesign --timestamp --sign "$MACOS_SIGNING_IDENTITY" "$dmg"
  [[ -z ${MACOS_NOTARY_KEY_FILE:-} ]] || notarise
fi
