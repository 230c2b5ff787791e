"""The facts that are held once, and what follows from changing one."""
