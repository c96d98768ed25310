/** Runs Remold's rules on Apache Spark. Start at {@link dev.remold.spark.SparkRules}. */
@NullMarked
package dev.remold.spark;

import org.jspecify.annotations.NullMarked;
