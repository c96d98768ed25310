/**
 * Remold's API. Rules are immutable, thread-safe values that are checked and compiled as they are made. Failures are
 * {@link dev.remold.spi.RemoldException}s, which say where, what and what to do.
 *
 * <pre>{@code
 * CollectionTransformation rules = CollectionTransformation.builder()
 *         .pre(MokshaTransformation.create().jmes("records"))
 *         .bucket(BucketTransformation.builder()
 *                 .names(FieldRenamer.create().add("_id", "id"))
 *                 .build())
 *         .build();
 * rules.run(Path.of("dump.json"), Path.of("clean.jsonl"));
 * }</pre>
 *
 * <ul>
 *   <li>Rules for one record: {@link dev.remold.BucketTransformation}; for one dump: {@link
 *       dev.remold.CollectionTransformation}; for a directory: {@link dev.remold.ProjectTransformation}; for a graph of
 *       inputs and outputs: {@link dev.remold.Playbook}.
 *   <li>What rules may use: {@link dev.remold.Environment}. How they run: {@link dev.remold.RunOptions}.
 *   <li>Describing a dump: {@link dev.remold.Profile}. Loading it: {@link dev.remold.Database}.
 *   <li>Testing rules: {@link dev.remold.RuleTester} and {@link dev.remold.SnapshotTests}.
 *   <li>Running them on an engine such as Spark: {@link dev.remold.Phases}.
 * </ul>
 */
package dev.remold;
