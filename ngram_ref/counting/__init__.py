"""The fast n-gram counter. Its tricks stay in this folder: no estimator sees them."""
