"""An experiment is a source with settings. It builds its model, and gives changed copies."""
