const root = document.getElementById("api-docs");
// Without a null validatorUrl, Swagger UI would send the schema's address to an outside service.
SwaggerUIBundle({ url: root.dataset.schema, domNode: root, validatorUrl: null });
