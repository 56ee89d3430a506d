"""What a click on a unit or a prop opens. Each part is built only for a viewer who may know it."""
