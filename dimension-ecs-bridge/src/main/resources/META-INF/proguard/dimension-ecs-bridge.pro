# Components, inputs and events are matched by name, and need a rule of the game's own.
-keep @interface dev.dimension.ecs.Quantized, dev.dimension.ecs.Interpolated, dev.dimension.ecs.Tolerance { *; }
-keep class dev.dimension.ecs.Press { *; }
-keepnames class com.badlogic.gdx.math.Quaternion

# Worlds.create() reaches Dominion's fields by name.
-keep class dev.dominion.ecs.** { *; }
-keep class dev.dimension.ecs.internal.dominion.RealEngine { <init>(); }
# ProGuard cannot resolve a call of a VarHandle. Those here name only Dominion's classes, which keep their names.
-dontwarn dev.dimension.ecs.internal.dominion.Archetypes

# It is made by reflection, and matched by its annotation.
-keep class dev.dimension.ecs.internal.world.NamedComponents { <init>(); }

# These are found by name beside the catalog, and look their own methods up as handles.
-keep class dev.dimension.ecs.internal.schema.HandleScanners { *; }
-keep class dev.dimension.ecs.internal.schema.HandleSwappers { *; }
-keepnames class dev.dimension.ecs.internal.schema.Catalog
-dontwarn dev.dimension.ecs.internal.schema.HandleScanners
-dontwarn dev.dimension.ecs.internal.schema.HandleSwappers
