/**
 * What a plug-in implements and reports.
 *
 * <p>Start with {@link dev.remold.spi.TransformType} for a rule over rows, {@link dev.remold.spi.ConverterType} for one
 * over a value, {@link dev.remold.spi.StreamTransformType} for one over a whole stream, and {@link
 * dev.remold.spi.ColumnFunction} for a function in column tables. {@link dev.remold.spi.StepType} is the lower level at
 * which the built-in rules are written. Each is added to an {@code Environment}, or found by {@link
 * java.util.ServiceLoader}.
 *
 * <p>Throw a {@link dev.remold.spi.RuleException} for bad settings and a {@link dev.remold.spi.DataException} for bad
 * data. Remold adds the place.
 */
package dev.remold.spi;
