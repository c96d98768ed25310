/** {@code type: columns}: tables of typed columns, each with a transform that runs stage by stage. */
package dev.remold.step.columns;
