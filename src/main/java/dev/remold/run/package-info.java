/** The planner and the ordered, parallel runner that every interface shares. */
package dev.remold.run;
