package wakeline.desktop.tray;

import org.freedesktop.dbus.errors.PropertyReadOnly;
import org.freedesktop.dbus.errors.UnknownProperty;
import org.freedesktop.dbus.interfaces.Properties;
import org.freedesktop.dbus.types.Variant;

/** Serves the properties of a bus object that has one interface, all from one map. */
abstract class ReadOnlyProperties implements Properties {

  @Override
  // The library dictates this signature.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <A> A Get(String interfaceName, String name) {
    Variant<?> value = GetAll(interfaceName).get(name);
    if (value == null) {
      throw new UnknownProperty(name);
    }
    return (A) value;
  }

  @Override
  public <A> void Set(String interfaceName, String name, A value) {
    throw new PropertyReadOnly(name);
  }
}
