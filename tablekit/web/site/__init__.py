"""A published site: our page, with the server's own rooms running in the browser.

The modules here write one. `inside` is the Python that runs in it, and `page` the JavaScript.
"""
