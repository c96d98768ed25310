/** How Sifter's steps reach into a record: Handlebars templates and field paths. */
@NullMarked
package dev.remold.lang.template;

import org.jspecify.annotations.NullMarked;
