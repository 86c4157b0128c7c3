/** The processes and the network that faults are injected into. */
@NullMarked
package dev.rouse.chaos.testbed;

import org.jspecify.annotations.NullMarked;
