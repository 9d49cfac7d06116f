import type { PiiType } from "./types.js";

/**
 * What the words near a number say it is. Beside the PII types: `calling` suggests a phone number without naming one,
 * `identifier` is some id or code, `version` a release or a section, and `other` something that is not personal.
 */
export type CueKind = PiiType | "calling" | "identifier" | "version" | "other";

/** English, Spanish and Portuguese, in lower case and without accents. `_` joins two words. */
export const CUE_WORDS: Partial<Record<CueKind, string>> = {
  SSN: "ssn ssns ss social_security socialsecurity soc_sec my_social your_social seguro_social",
  US_INDIVIDUAL_TAX_IDENTIFICATION_NUMBER: "itin",
  UK_NATIONAL_INSURANCE_NUMBER: "nino_number national_insurance ni_number ni_no",
  UK_UNIQUE_TAXPAYER_REFERENCE_NUMBER: "utr taxpayer_reference",
  UK_NATIONAL_HEALTH_SERVICE_NUMBER: "nhs",
  CA_SOCIAL_INSURANCE_NUMBER: "sin social_insurance",
  CA_HEALTH_NUMBER: "ohip health_card",
  IN_AADHAAR: "aadhaar aadhar",
  IN_VOTER_NUMBER: "voter_id",
  NATIONAL_ID: `national_id gov_id government_id national_identity national_identification identity_card identity_number id_card personal_id
    tax_id tax_number tax_identification taxpayer_id tin tfn bsn pesel nric personnummer dni nie nif curp rut cuil nss
    nuss medicare rfc cartao_sus do_sus cns pis cedula seguridad_social de_identidad cpf rg niss de_identidade de_cidadao contribuinte seguranca_social`,
  PASSPORT_NUMBER: "passport passports passport_id pasaporte passaporte",
  DRIVER_ID: `driver_license drivers_license driver_licence drivers_licence driving_licence driving_license s_license
    s_licence license_number licence_number license_no licence_no dl dln de_conducir de_manejo cnh de_conducao
    de_motorista de_habilitacao`,
  CREDIT_DEBIT_NUMBER: "card cards creditcard cc ccn visa mastercard amex maestro debit pan tarjeta cartao",
  BANK_ACCOUNT_NUMBER: `bank_account bank_acct account_number account_no account_num acct checking checking_account
    savings_account clabe cbu nib cuenta_bancaria cuenta_corriente de_cuenta conta_bancaria conta_corrente da_conta
    de_conta`,
  BANK_ROUTING: "routing aba rtn sort_code bsb transit_number de_ruta",
  IP_ADDRESS: "ip ips ipv4 dns host server gateway ping address servidor",
  PHONE: `phone phones phonenumber telephone tel ph mobile mob cell cellphone landline fax whatsapp hotline helpline
    msisdn callback contact_number toll_free telefono telefonos telef telf telfs tels tfnos tfno tfo tlf tlfs tlfno tno tf
    telefax movil moviles celular celulares cel telefone telefones telemovel tlm fone telefon`,
  calling: `call calls called calling dial dialed dialled ring text texted texts sms message messages voicemail contact
    contacted reach reached reachable answering office_number desk_number home_number work_number
    my_number your_number his_number her_number
    their_number our_number new_number llama llamar llame llamenos llamanos llamame llameme llamarle llamarme llamada
    llamaremos llamare llamamos llamarte ligaremos ligarei ligamos
    marque contacto contacte contactar comuniquese mensaje mensajes mi_numero su_numero tu_numero ligue ligar liga
    contato contate mensagem meu_numero seu_numero`,
  identifier: `id ids uuid guid ref reference code key hash gift_card loyalty_card sim_card
    referencia codigo`,
  version: "version versions v ver build release firmware sdk runtime upgrade section clause chapter versao seccion",
  other: `order orders invoice tracking shipment parcel ticket case confirmation booking reservation transaction txn
    receipt serial sku item items product part model batch lot isbn issn ean upc gtin imei doi patent policy claim permit application_number po
    trace span request job timestamp epoch time date created updated_at expires expiry expiration zip postal postcode volume revenue sales
    price amount total balance count quantity population shares subscribers bytes tokens cap pedido factura fatura
    seguimiento rastreio rastreamento reserva protocolo expediente poliza apolice siniestro sinistro lote socio importe precio preco saldo fecha cep cp`,
};

/** Words that may stand between a label and its value without weakening it. */
export const FILLER_WORDS = `number numbers no nr num n nro numero numeros value string is are was be the a my your his
  her their our its s me us him them new current primary main on file at as to es el la de del mi su e o do da meu seu`;

/** Words that tie a value to a label earlier in the sentence. */
export const LINKING_WORDS = "is are was reads es e son sao era";

/** Words that tie a number to a verb of calling. */
export const CALLING_WORDS = "at on to via al para pelo no";

/** Words that start a phrase which qualifies a label: the phone number *for* the order. */
export const QUALIFYING_WORDS = "for of on with de del do da para";

/** Words that label a phone number only when they stand right beside it. "The office is at 120 4455 Main St" has none. */
export const LINE_WORDS = "office desk home work direct oficina casa trabajo trabalho";

/** Accounts that have no bank, and licences that have no driver. */
export const OTHER_ACCOUNT_WORDS =
  "aws cloud customer member membership loyalty rewards flyer subscriber user utility software business";
